/** Collects and loads a class on each side of the call that clears a verbose flag. */
public class Verbose {
    static class Before {}

    static class After {}

    static native void clear();

    public static void main(String[] args) {
        new Before();
        System.gc();
        clear();
        new After();
        System.gc();
    }
}
