import gate.Gate;
import java.lang.management.ManagementFactory;

public class CompiledCode {
    static class Hot {
        static int spin(int seed) {
            return seed % 3 == 0 ? seed * 31 + 7 : seed / 2 + 1;
        }
    }

    static class Later {
        static int spin(int seed) {
            return seed % 5 == 0 ? seed * 17 + 3 : seed / 3 + 2;
        }
    }

    /** A compiler needs fewer as a rule, so a VM that has one is spared the cost of being asked. */
    private static final int ROUNDS_BEFORE_ASKING = 150;

    private static int sink;
    private static int rounds;

    public static void main(String[] args) {
        Gate.run(() -> {
            // The agent finds methods only in a prepared class. A call of spin would prepare it too, but
            // might have the method compiled before the agent watches.
            new Hot();
            new Later();
            boolean compiled = watch(Hot.class) && Gate.eventually(() -> heatUp() || isFutile()) && isCompiled();
            Gate.scope("load", () -> {
                if (compiled) {
                    checkLoad();
                } else {
                    Gate.unsupported("the VM has not compiled a hot method");
                }
            });
            Gate.scope("unload", () -> {
                if (compiled && retransform(Hot.class) && unloadedByCollections()) {
                    checkUnload();
                } else {
                    Gate.unsupported("the VM has not unloaded the code of a retransformed class");
                }
            });
            Gate.scope("dynamic", CompiledCode::checkDynamicCode);
            Gate.scope("errors", CompiledCode::checkErrors);
            // By now one other environment has disabled the event, and one has been disposed.
            Gate.scope("after-others", () -> {
                if (compiled && watch(Later.class)) {
                    Gate.observe("CompiledMethodLoad", Gate.eventually(CompiledCode::heatUpLater) ? "sent" : "lost");
                } else {
                    Gate.unsupported("the VM has not compiled a hot method");
                }
            });
        });
    }

    /** Only a VM that says it has no compiler ends the wait early. A slow compiler gets all of it. */
    private static boolean isFutile() {
        try {
            return ++rounds == ROUNDS_BEFORE_ASKING && ManagementFactory.getCompilationMXBean() == null;
        } catch (LinkageError noManagementModule) {
            return false;
        }
    }

    private static boolean heatUpLater() {
        for (int i = 0; i < 1000; i++) {
            sink = Later.spin(sink + i);
        }
        return isCompiled();
    }

    private static boolean heatUp() {
        for (int i = 0; i < 1000; i++) {
            sink = Hot.spin(sink + i);
        }
        return isCompiled();
    }

    /** Old code goes when a collection finds it unused, and its event may come later still. */
    private static boolean unloadedByCollections() {
        for (int i = 0; i < 10 && !isUnloaded(); i++) {
            System.gc();
            Gate.letOthersRun();
        }
        return isUnloaded();
    }

    private static native boolean watch(Class<?> owner);

    private static native boolean isCompiled();

    private static native void checkLoad();

    private static native boolean retransform(Class<?> owner);

    private static native boolean isUnloaded();

    private static native void checkUnload();

    private static native void checkDynamicCode();

    private static native void checkErrors();
}
