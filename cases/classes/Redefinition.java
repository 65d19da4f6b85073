import static classfiles.Opcodes.ARETURN;
import static classfiles.Opcodes.LDC_W;
import static classfiles.Opcodes.NOP;

import classfiles.Attributes.Variable;
import classfiles.Bytes;
import classfiles.ClassFile;
import classfiles.Loader;
import classfiles.Replacer;
import classfiles.Subject;
import gate.Gate;
import gate.Threads;
import java.lang.reflect.Method;
import java.util.Collections;

public class Redefinition {
    /** Enough for a VM to cache the call's target, and to start compiling it. */
    private static final int WARM_UP_CALLS = 3000;

    private static final Runnable NOTHING = () -> {};

    private static native void rememberIds(Subject subject);

    private static native void useRememberedIds(Subject subject);

    private static native void readAttributes(Class<?> type);

    private static native boolean tag(Object object);

    private static native void readTag(Object object);

    private static native boolean setBreakpoints(Class<?> type);

    private static native void clearBreakpoints(Class<?> type);

    private static native void watchClassEvents(boolean on);

    private static native String takeEvents();

    public static void main(String[] args) {
        Gate.run(() -> {
            for (Replacer how : Replacer.values()) {
                how.scope("bodies", () -> replaceBodies(how));
                how.scope("state", () -> keepState(how));
                how.scope("ids", () -> keepIds(how));
                how.scope("several", () -> replaceSeveral(how));
                how.scope("uninitialized", () -> replaceUninitialized(how));
                how.scope("reordered", () -> reorderMethods(how));
                how.scope("attributes", () -> replaceAttributes(how));
                how.scope("tags", () -> keepTags(how));
                how.scope("breakpoints", () -> loseBreakpoints(how));
                how.scope("events", () -> sendNoEvents(how));
                how.scope("virtual", () -> replaceOnVirtualThread(how));
            }
        });
    }

    private static String labels(Subject subject) {
        return subject.label() + " " + subject.staticLabel() + " " + subject.steady(NOTHING);
    }

    private static void replaceBodies(Replacer how) throws Exception {
        Loader loader = new Loader();
        Class<?> type = loader.define(Subject.version("one"));
        ClassFile heirFile = new ClassFile("lab/Heir");
        heirFile.superName = Subject.NAME;
        heirFile.addConstructor();
        Subject heir = Subject.instanceOf(loader.define(heirFile));
        Subject subject = Subject.instanceOf(type);
        Subject namesake = Subject.load("one");
        Method reflected = type.getMethod("label");
        reflected.invoke(subject);
        for (int i = 0; i < WARM_UP_CALLS; i++) {
            subject.staticLabel();
            heir.steady(NOTHING);
        }

        how.apply("call", type, Subject.version("second"));
        Gate.observe("old-instance", labels(subject));
        Gate.observe("new-instance", labels(Subject.instanceOf(type)));
        Gate.observe("subclass", labels(heir));
        Gate.observe("reflection", (String) reflected.invoke(subject));
        Gate.observe("namesake", labels(namesake));
        how.apply("call-again", type, Subject.version("3"));
        Gate.observe("again", labels(subject));
    }

    private static void keepState(Replacer how) throws Exception {
        Subject subject = Subject.load("one");
        Class<?> type = subject.getClass();
        type.getField("shared").set(null, 0x1122334455667788L);
        type.getField("own").set(subject, -2L);
        int initializations = Subject.initializations();
        how.apply("call", type, Subject.version("second"));
        Subject.instanceOf(type).staticLabel();
        Gate.observe("static-field", Long.toHexString((Long) type.getField("shared").get(null)));
        Gate.observe("instance-field", "" + type.getField("own").get(subject));
        Gate.observe("initializations", "" + (Subject.initializations() - initializations));
    }

    private static void keepIds(Replacer how) throws Exception {
        Subject subject = Subject.load("one");
        rememberIds(subject);
        how.apply("call", subject.getClass(), Subject.version("second"));
        useRememberedIds(subject);
    }

    private static void replaceSeveral(Replacer how) throws Exception {
        Subject first = Subject.load("one");
        Subject second = Subject.instanceOf(new Loader().define(Subject.version("lab/Other", "one")));
        how.attempt("no-class", new Class<?>[0]);
        how.attempt("call", new Class<?>[] {first.getClass(), second.getClass()},
                Subject.version("left").bytes(), Subject.version("lab/Other", "right").bytes());
        Gate.observe("labels", first.label() + " " + second.label());
    }

    private static void replaceUninitialized(Replacer how) throws Exception {
        Class<?> type = new Loader().define(Subject.version("one"));
        int before = Subject.initializations();
        how.apply("call", type, Subject.version("second"));
        Gate.observe("initializations", "" + (Subject.initializations() - before));
        Gate.observe("labels", labels(Subject.instanceOf(type)));
        Gate.observe("initializations-after-use", "" + (Subject.initializations() - before));
    }

    private static void reorderMethods(Replacer how) throws Exception {
        Subject subject = Subject.load("one");
        ClassFile file = Subject.version("second");
        Collections.reverse(file.methods);
        how.apply("call", subject.getClass(), file);
        Gate.observe("labels", labels(subject));
    }

    private static ClassFile withAttributes(String label, int major, int padding) {
        ClassFile file = Subject.version(label);
        file.major = major;
        file.attributes.text("SourceFile", label + ".lab")
                .text("Signature", "<" + label + ":Ljava/lang/Object;>Lclassfiles/Subject;Ljava/lang/Cloneable;")
                .add("SourceDebugExtension", new Bytes().utf8("debug " + label));
        Bytes code = new Bytes();
        for (int i = 0; i < padding; i++) {
            code.u1(NOP);
        }
        code.op(LDC_W, file.pool.string(label)).u1(ARETURN);
        file.method("label").code(1, 1 + padding, code)
                .lines(0, 100 + padding, padding, 200 + padding)
                .variables("LocalVariableTable", new Variable(0, code.size(), label, "Llab/Versioned;", 0));
        return file;
    }

    private static void replaceAttributes(Replacer how) throws Exception {
        Class<?> type = new Loader().initialize(withAttributes("one", 51, 1));
        how.apply("call", type, withAttributes("second", 52, 4));
        readAttributes(type);
    }

    private static void keepTags(Replacer how) throws Exception {
        Subject subject = Subject.load("one");
        if (tag(subject)) {
            how.apply("call", subject.getClass(), Subject.version("second"));
            readTag(subject);
        }
    }

    private static void loseBreakpoints(Replacer how) throws Exception {
        Subject subject = Subject.load("one");
        Class<?> type = subject.getClass();
        if (!setBreakpoints(type)) {
            return;
        }
        labels(subject);
        Gate.observe("Breakpoint/before", takeEvents());
        how.apply("call", type, Subject.version("second"));
        labels(subject);
        Gate.observe("hits", takeEvents());
        clearBreakpoints(type);
        if (setBreakpoints(type)) {
            labels(subject);
            Gate.observe("Breakpoint/set-again", takeEvents());
        }
    }

    private static void sendNoEvents(Replacer how) throws Exception {
        watchClassEvents(true);
        try {
            Subject subject = Subject.load("one");
            Gate.observe("at-definition", takeEvents());
            how.apply("call", subject.getClass(), Subject.version("second"));
            labels(subject);
            Gate.observe("afterwards", takeEvents());
        } finally {
            watchClassEvents(false);
        }
    }

    private static void replaceOnVirtualThread(Replacer how) throws Exception {
        Subject subject = Subject.load("one");
        Thread thread = Threads.virtual("replacer",
                () -> how.attempt("call", subject.getClass(), Subject.version("second").bytes()));
        thread.start();
        Threads.join(thread);
        Gate.observe("labels", labels(subject));
    }
}
