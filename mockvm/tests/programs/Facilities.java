import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.lang.ref.Cleaner;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Properties;
import java.util.Random;
import java.util.TreeSet;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;

/** What belongs to the whole VM, and what is random: the parts of each that Java promises. */
public class Facilities {
    public static void main(String[] args) throws InterruptedException {
        runtime();
        properties();
        standardStreams();
        randomness();
        cleaning();
        characters();
        Show.line("a cube root that glibc gets wrong", Math.abs(Double.doubleToLongBits(Math.cbrt(3.113903157517372)) - 4609255318930860581L) <= 1);
    }

    @SuppressWarnings("restricted")
    static void runtime() {
        Runtime runtime = Runtime.getRuntime();
        runtime.gc();
        Show.line("memory", runtime.freeMemory() <= runtime.totalMemory(), runtime.totalMemory() <= runtime.maxMemory());
        Show.line("processors and time", runtime.availableProcessors() > 0, System.currentTimeMillis() > 0);
        Show.thrown("a relative library", () -> runtime.load("libmissing.so"));
        Show.thrown("a missing library", () -> runtime.loadLibrary("missing"));
        Show.thrown("no library", () -> runtime.loadLibrary(null));
        Show.thrown("no hook", () -> runtime.removeShutdownHook(null));
        Runtime.Version version = Runtime.version();
        Show.line("version", version.compareTo(Runtime.version()), version.equals(Runtime.version()),
                version.hashCode() == Runtime.version().hashCode(), version.toString().startsWith("" + version.feature()));
        Show.line("process", ProcessHandle.current().pid() > 0, ProcessHandle.current().compareTo(ProcessHandle.current()));
    }

    static void properties() {
        for (String key : "user.name user.home os.name os.arch os.version file.separator path.separator java.io.tmpdir java.class.path".split(" ")) {
            Show.line(key, System.getProperty(key));
        }
        Properties own = new Properties();
        own.setProperty("long", "x".repeat(41));
        own.list(System.out);
        String others = "java.version java.version.date java.vendor java.vendor.url java.home java.class.version java.library.path user.dir "
                + "java.vm.version java.vm.vendor java.vm.name java.vm.specification.version java.vm.specification.vendor "
                + "java.vm.specification.name java.specification.version java.specification.vendor java.specification.name "
                + "native.encoding stdout.encoding stderr.encoding file.encoding line.separator";
        for (String key : others.split(" ")) Show.line(key, System.getProperty(key) != null);
    }

    static void standardStreams() {
        PrintStream out = System.out;
        PrintStream err = System.err;
        ByteArrayOutputStream captured = new ByteArrayOutputStream();
        System.setOut(new PrintStream(captured));
        System.setErr(new PrintStream(captured));
        System.out.println("redirected");
        Throwable failure = new IllegalStateException("outer", new Error("inner"));
        failure.printStackTrace();
        Thread.currentThread().getThreadGroup().uncaughtException(Thread.currentThread(), failure);
        Thread.dumpStack();
        System.setOut(out);
        System.setErr(err);
        for (String line : captured.toString().split("\n")) {
            if (!line.contains("java.lang.Thread.")) Show.line("captured", line);
        }
    }

    static void randomness() {
        List<Integer> shuffled = new ArrayList<>(List.of(1, 2, 3, 4, 5));
        TreeSet<Integer> firsts = new TreeSet<>();
        TreeSet<Integer> draws = new TreeSet<>();
        for (int i = 0; i < 500; i++) {
            Collections.shuffle(shuffled);
            firsts.add(shuffled.get(0));
            draws.addAll(List.of((int) (Math.random() * 3), 10 + new Random().nextInt(3), ThreadLocalRandom.current().nextInt(20, 23)));
        }
        Show.line("random", firsts, draws);
        Show.thrown("seeding a thread's generator", () -> ThreadLocalRandom.current().setSeed(1));
    }

    static void cleaning() throws InterruptedException {
        Cleaner cleaner = Cleaner.create();
        Cleaner.Cleanable kept = cleaner.register(cleaner, () -> Show.line("cleaned on request"));
        CountDownLatch cleaned = new CountDownLatch(2);
        cleaner.register(new Object(), cleaned::countDown);
        cleaner.register(new Object(), () -> {
            cleaned.countDown();
            throw new IllegalStateException();
        });
        System.gc();
        Show.line("cleaned after a collection", cleaned.await(60, TimeUnit.SECONDS));
        kept.clean();
        kept.clean();
        Show.thrown("cleaning nothing", () -> cleaner.register(null, cleaned::countDown));
    }

    /** Generated calls only sample the characters, so these tables are compared whole. */
    static void characters() {
        StringBuilder found = new StringBuilder();
        for (int code = 0; code <= Character.MAX_VALUE; code++) {
            char c = (char) code;
            if (Character.isWhitespace(c)) found.append(" space ").append(code);
            // The rest of the plane has no digits, and asking about each would be slow.
            boolean mayBeDigit = code < 0x2000 || code >= 0xa600 && code < 0xac00 || code >= 0xff00;
            if (mayBeDigit && Character.digit(c, 36) >= 0) found.append(' ').append(code).append('=').append(Character.digit(c, 36));
        }
        Show.line("spaces and digits", found);
        for (char c = 0; c <= 0xff; c++) {
            Show.line("Latin-1", (int) c, Character.isLetter(c), Character.isUpperCase(c), Character.isLowerCase(c),
                    (int) Character.toUpperCase(c), (int) Character.toLowerCase(c), Character.getNumericValue(c));
        }
    }
}
