import classfiles.Loader;
import classfiles.Subject;
import gate.Gate;
import gate.Kind;
import gate.Threads;

/**
 * Four environments listen, made in the order A to D. A and C can retransform. One that is named in
 * upper case appends its letter to the label of the class, and one in lower case only looks.
 */
public class ClassFileHook {
    private static final String NAME = "lab.Versioned";

    private static native void reportStart();

    private static native void listen(String environments, Thread thread);

    /** What the hook of A should be given next. */
    private static native void expect(Class<?> redefined, Loader loader, Object domain, byte[] bytes);

    private static native void reportArguments(String prefix);

    private static native void reportOrder(String id);

    private static native void returnHalfTheBytes(boolean on);

    private static native boolean prepareReplacing();

    private static native boolean retransform(Class<?> type);

    private static native boolean redefine(Class<?> type, byte[] bytes);

    public static void main(String[] args) {
        Gate.run(() -> {
            Gate.scope("start", ClassFileHook::reportStart);
            scope("named", () -> watchDefinition(NAME));
            scope("unnamed", () -> watchDefinition(null));
            scope("disabled", () -> report("load", loadWith("")));
            scope("replaced", () -> report("load", loadWith("B")));
            scope("malformed", ClassFileHook::loadMalformed);
            for (Kind kind : new Kind[] {Kind.PLATFORM, Kind.VIRTUAL}) {
                scope("one-thread/" + kind.id, () -> listenOnOneThread(kind));
            }
            scopeWithReplacing("chain", ClassFileHook::chain);
            scopeWithReplacing("arguments", ClassFileHook::watchReplacement);
            scopeWithReplacing("untouched", ClassFileHook::retransformUntouched);
        });
    }

    private static void scope(String name, Gate.Body body) {
        Gate.scope(name, () -> {
            try {
                body.run();
            } finally {
                listen("", null);
            }
        });
    }

    private static void scopeWithReplacing(String name, Gate.Body body) {
        scope(name, () -> {
            if (prepareReplacing()) {
                body.run();
            }
        });
    }

    private static byte[] version(int number) {
        return Subject.version("mark:" + number).bytes();
    }

    private static Subject loadWith(String environments) throws ReflectiveOperationException {
        listen(environments, null);
        return Subject.load("mark:1");
    }

    private static void report(String id, Subject subject) {
        reportOrder(id + "/order");
        Gate.observe(id + "/label", subject.label());
    }

    private static void watchDefinition(String name) throws Exception {
        Loader loader = new Loader();
        expect(null, loader, loader.domain, version(1));
        listen("a", null);
        Subject subject = Subject.instanceOf(loader.define(name, version(1)));
        reportArguments("load");
        report("load", subject);
    }

    private static void loadMalformed() throws Exception {
        returnHalfTheBytes(true);
        try {
            Gate.observe("outcome", loadWith("A").label());
        } catch (ClassFormatError e) {
            Gate.observe("outcome", "ClassFormatError");
        } finally {
            returnHalfTheBytes(false);
        }
    }

    private static void listenOnOneThread(Kind kind) throws Exception {
        Class<?>[] defined = new Class<?>[1];
        Loader loader = new Loader();
        Thread thread = kind.newThread("target", () -> {
            listen("B", Thread.currentThread());
            defined[0] = loader.define(NAME, version(1));
            Thread other = Threads.platform("other", () -> new Loader().define(NAME, version(2)));
            other.start();
            Threads.join(other);
        });
        thread.start();
        Threads.join(thread);
        report("load", Subject.instanceOf(defined[0]));
    }

    private static void retransformWith(String environments, String id, Subject subject) {
        listen(environments, null);
        if (retransform(subject.getClass())) {
            report("RetransformClasses/" + id, subject);
        }
    }

    private static void redefineWith(String environments, String id, Subject subject, int version) {
        listen(environments, null);
        if (redefine(subject.getClass(), version(version))) {
            report("RedefineClasses/" + id, subject);
        }
    }

    private static void chain() throws Exception {
        Subject subject = loadWith("ABCD");
        report("load", subject);
        retransformWith("ABCD", "all", subject);
        retransformWith("aBCD", "one-changes", subject);
        retransformWith("", "none-listens", subject);
        redefineWith("ABCD", "all", subject, 2);
        retransformWith("A", "after-transformed-redefinition", subject);
        redefineWith("", "none-listens", subject, 3);
        retransformWith("C", "after-plain-redefinition", subject);
    }

    private static void watchReplacement() throws Exception {
        Class<?> type = loadWith("").getClass();
        Loader loader = (Loader) type.getClassLoader();
        listen("a", null);
        expect(type, loader, loader.domain, version(2));
        if (redefine(type, version(2))) {
            reportArguments("RedefineClasses");
        }
        expect(type, loader, loader.domain, null);
        if (retransform(type)) {
            reportArguments("RetransformClasses");
        }
    }

    /** The VM has had no reason to keep this class's bytes, and may have to rebuild them. */
    private static void retransformUntouched() throws Exception {
        Subject subject = loadWith("");
        retransformWith("AC", "changed", subject);
        retransformWith("ac", "restored", subject);
    }
}
