/** Runtime.halt ends the VM at once, even from a hook that Runtime.exit is waiting for. */
public class ExitByHalt {
    public static void main(String[] args) {
        Runtime runtime = Runtime.getRuntime();
        runtime.addShutdownHook(new Thread(() -> {
            Show.line("halting");
            runtime.halt(5);
            Show.line("halt returned");
        }));
        runtime.exit(3);
        Show.line("exit returned");
    }
}
