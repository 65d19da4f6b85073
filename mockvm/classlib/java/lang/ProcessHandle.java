package java.lang;

import jdk.internal.vm.CurrentProcess;

/** The mock starts no processes and sees no others, so the only handle is that of its own. */
public interface ProcessHandle extends Comparable<ProcessHandle> {
    static ProcessHandle current() { return CurrentProcess.INSTANCE; }

    long pid();
    int compareTo(ProcessHandle other);
}
