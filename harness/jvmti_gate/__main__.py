import sys

from jvmti_gate.cli import main

sys.exit(main())
