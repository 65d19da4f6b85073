package jdk.internal.vm;

/** How a member refuses an argument that a JDK takes. A wrong answer in its place would look like the program's bug. */
public final class Lacking {
    private Lacking() {}

    public static LinkageError feature(String what) { return new LinkageError("the mock's class library lacks " + what); }
}
