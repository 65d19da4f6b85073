import gate.Attacher;
import gate.Gate;
import gate.GuestLoader;
import gate.Library;
import java.util.function.Supplier;

/** Agents that are part of the VM's process, and where the VM looks for a native method. */
public class StaticAgents {
    /** Each copy is in a loader of its own, and so has its own libraries. */
    public static final class Caller implements Supplier<String> {
        static native String whichLibrary();

        @SuppressWarnings("restricted")
        public static void load(String path) {
            System.load(path);
        }

        @Override
        public String get() {
            return whichLibrary();
        }
    }

    public static void main(String[] args) {
        Gate.run(() -> {
            Gate.scope("load", StaticAgents::reportLoads);
            Gate.scope("attach", () -> attach("GateLate", "three=3,four"));
            Gate.scope("attach-without-options", () -> attach("GateBare", null));
            Gate.scope("attach-failing", () -> attach("GateFailing", "fail"));
            Gate.scope("search", () -> {
                Gate.observe("agent-alone", callCopy(null));
                Gate.observe("library-first", callCopy(copyLibrary()));
            });
        });
    }

    private static void attach(String name, String options) {
        Library.need(9); // Before that, the attach API is not on the class path.
        try {
            Attacher.load("/no/such/folder/lib" + name + ".so", options);
        } catch (Exception e) {
            // How a tool learns of the outcome is up to the VM, so only a call that never came counts.
            e.printStackTrace();
        }
        reportAttach();
    }

    private static String callCopy(String library) throws ReflectiveOperationException {
        Class<?> copy = new GuestLoader().copy(Caller.class);
        if (library != null) {
            copy.getMethod("load", String.class).invoke(null, library);
        }
        return ((Supplier<?>) copy.getConstructor().newInstance()).get().toString();
    }

    private static native void reportLoads();

    private static native void reportAttach();

    /** Copies the agent's file into the working directory, and returns the path. */
    private static native String copyLibrary();
}
