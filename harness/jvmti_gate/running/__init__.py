"""Running a case on a VM, and surviving what the VM does."""
