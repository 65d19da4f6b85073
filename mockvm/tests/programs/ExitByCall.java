/** System.exit on a virtual thread runs the hooks, and waits for no other thread. */
public class ExitByCall {
    public static void main(String[] args) throws Exception {
        Runtime runtime = Runtime.getRuntime();
        Thread withdrawn = new Thread(() -> Show.line("withdrawn hook"));
        runtime.addShutdownHook(withdrawn);
        runtime.addShutdownHook(new Thread(() -> Show.thrown("adding a hook from a hook", () -> runtime.addShutdownHook(withdrawn))));
        Show.line("withdrawn", runtime.removeShutdownHook(withdrawn));
        Thread.startVirtualThread(() -> System.exit(3)).join();
        Show.line("exit returned");
    }
}
