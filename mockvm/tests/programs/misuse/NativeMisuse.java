/** Makes the mistake that its argument names, in agents/native_misuse.c. */
public class NativeMisuse {
    int count;

    int size() { return count; }

    static native Object commit(String mistake);

    public static void main(String[] args) {
        System.loadLibrary("native_misuse");
        commit("none");
        commit(args[0]);
    }
}
