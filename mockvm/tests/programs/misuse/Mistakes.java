import com.sun.tools.attach.VirtualMachine;
import java.io.IOException;
import java.io.InputStream;

/** Lets an agent of agents/mistakes.h make its mistake: on the main thread, and then on a virtual one. */
public class Mistakes {
    int number;

    static native Object commit();

    static native void round(int round);

    static native Object weigh(double fraction, Object first, Object second);

    static int mix(long whole, double fraction, Object object) {
        return 0;
    }

    static class Passing {
        static void run() {}
    }

    static class Definer extends ClassLoader {
        Class<?> define(byte[] bytes) {
            return defineClass("Mistakes$Passing", bytes, 0, bytes.length);
        }
    }

    /** A new class each time, which nothing keeps loaded. */
    static Class<?> definePassing() throws IOException {
        try (InputStream file = Mistakes.class.getResourceAsStream("Mistakes$Passing.class")) {
            return new Definer().define(file.readAllBytes());
        }
    }

    public static void main(String[] args) throws Exception {
        String late = System.getProperty("attach");
        if (late != null) {
            VirtualMachine vm = VirtualMachine.attach(Long.toString(ProcessHandle.current().pid()));
            vm.loadAgentPath(late, System.getProperty("mistake"));
        }
        commit();
        Thread.ofVirtual().name("second").start(Mistakes::commit).join();
        if (args.length > 0) System.exit(Integer.parseInt(args[0]));
    }
}
