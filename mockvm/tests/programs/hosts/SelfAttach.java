import com.sun.tools.attach.AgentInitializationException;
import com.sun.tools.attach.VirtualMachine;

/** Loads agents into its own VM. The arguments are a scene, the folder of the test agents, and any options. */
public class SelfAttach {
    private static final String OWN_ID = Long.toString(ProcessHandle.current().pid());

    private static native int visits();

    private interface Step {
        void take() throws Exception;
    }

    private static void attempt(String title, Step step) {
        String outcome = "done";
        try {
            step.take();
        } catch (AgentInitializationException failure) {
            outcome = "AgentInitializationException " + failure.returnValue();
        } catch (Exception failure) {
            outcome = failure.getClass().getSimpleName();
        }
        System.out.println(title + ": " + outcome);
    }

    private static void load(String folder) throws Exception {
        String visitor = folder + "/libvisitor.so";
        VirtualMachine vm = VirtualMachine.attach(OWN_ID);
        System.out.println("same id: " + vm.id().equals(OWN_ID));
        attempt("by path", () -> vm.loadAgentPath(visitor, "a=b,c"));
        attempt("by name", () -> vm.loadAgentLibrary("visitor"));
        attempt("exception left pending", () -> vm.loadAgentPath(visitor, "throw"));
        Thread virtual = Thread.startVirtualThread(() -> {
            Thread.currentThread().interrupt();
            attempt("from an interrupted virtual thread", () -> vm.loadAgentPath(visitor));
        });
        virtual.join();
        vm.detach();
        System.out.println("visits: " + visits());
        long listeners = Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().equals("Attach Listener")).count();
        System.out.println("listeners: " + listeners);
    }

    private static void fail(String folder) throws Exception {
        // No process can have this id, so that a real JDK signals none.
        attempt("other process", () -> VirtualMachine.attach(Integer.toString(Integer.MAX_VALUE)));
        attempt("no number", () -> VirtualMachine.attach("self"));
        attempt("no id", () -> VirtualMachine.attach((String) null));
        VirtualMachine vm = VirtualMachine.attach(OWN_ID);
        attempt("no path", () -> vm.loadAgentPath(null));
        attempt("no file", () -> vm.loadAgentPath(folder + "/libabsent.so"));
        attempt("no entry point", () -> vm.loadAgentPath(folder + "/libfuture_version.so"));
        attempt("refusal", () -> vm.loadAgentPath(folder + "/libvisitor.so", "42"));
        vm.detach();
        attempt("second detach", vm::detach);
        attempt("after detach", () -> vm.loadAgentPath(folder + "/libvisitor.so"));
    }

    public static void main(String[] arguments) throws Exception {
        switch (arguments[0]) {
            case "load" -> load(arguments[1]);
            case "fail" -> fail(arguments[1]);
            case "offers" -> VirtualMachine.attach(OWN_ID).loadAgentPath(arguments[1] + "/liboffers.so", arguments[2]);
            case "pid" -> System.out.println(OWN_ID);
            default -> {
                System.setProperty("jdk.attach.allowAttachSelf", "true");
                attempt("attach", () -> VirtualMachine.attach(OWN_ID).detach());
            }
        }
    }
}
