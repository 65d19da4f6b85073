/** Lets agents/mistakes.c make its mistake: on the main thread, and then on a virtual one. */
public class Mistakes {
    static native Object commit();

    public static void main(String[] args) throws InterruptedException {
        commit();
        Thread.ofVirtual().name("second").start(Mistakes::commit).join();
        if (args.length > 0) System.exit(Integer.parseInt(args[0]));
    }
}
