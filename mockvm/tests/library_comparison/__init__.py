"""Compares the mock's class library with a real JDK's, call by call.

A *member* is a public method, constructor or constant, as a program names it on one class. A *trial*
is a short sequence of calls, in which later calls use what earlier ones returned. Both VMs run the
same trials, through the same class files, and print what each call did. Each result, exception class,
callback and later state must agree, and a difference is shown as the shortest trial that has it.

An inherited method is a member of each public class that has it. Members that wait, tell the time or
change the whole VM, and protected ones, are compared by the programs in mockvm/tests/programs/ instead.

    members.py       reads the members from the built library
    rules.py         says which members need special treatment, and why
    values.py        makes numbers and texts, good and bad
    arguments.py     says which parameters need which of those
    trials.py        makes trials
    encoding.py      writes them for programs/comparison/Runner.java
    judging.py       runs them, and compares what the two VMs print
    open_results.py  lists the differences that Java's documentation permits
"""
