import gate.Gate;

public class GeneralQueries {
    private static final long NAP_MILLIS = 20;

    public static void main(String[] args) {
        Gate.run(() -> {
            Gate.scope("memory", GeneralQueries::memory);
            Gate.scope("general", () -> {
                general();
                Gate.observe("GetVersionNumber/is-release", versionAgainstRelease());
            });
            Gate.scope("timers", () -> {
                timers(Runtime.getRuntime().availableProcessors());
                Gate.observe("GetTime/pace", pace());
            });
            Gate.scope("extensions", GeneralQueries::extensions);
        });
    }

    private static String versionAgainstRelease() {
        String release = System.getProperty("java.specification.version");
        String major = "" + majorVersion();
        return major.equals(release) ? "the number of the Java release" : "JVMTI " + major + " in Java " + release;
    }

    /** The wide margins allow for a coarse timer, and still expose a wrong unit. */
    private static String pace() throws InterruptedException {
        long outerStart = System.nanoTime();
        long start = time();
        Thread.sleep(NAP_MILLIS);
        long taken = time() - start;
        long outer = System.nanoTime() - outerStart;
        return taken < NAP_MILLIS * 1_000_000 / 4 ? "slow" : taken > 4 * outer ? "fast" : "nanoseconds";
    }

    private static native void memory();

    private static native void general();

    private static native int majorVersion();

    private static native long time();

    private static native void timers(int processors);

    private static native void extensions();
}
