import static classfiles.ClassFile.ABSTRACT;
import static classfiles.ClassFile.INTERFACE;
import static classfiles.ClassFile.PUBLIC;
import static classfiles.ClassFile.STATIC;
import static classfiles.Opcodes.ARETURN;
import static classfiles.Opcodes.GETSTATIC;
import static classfiles.Opcodes.PUTSTATIC;

import classfiles.Bytes;
import classfiles.ClassFile;
import classfiles.Loader;
import gate.Gate;
import gate.Threads;

/**
 * A class is replaced while another thread links it. A VM may rewrite bytecodes in place just after it has verified
 * them, so the class has much code, and the two threads meet at the end of verification: each method returns an
 * interface of its own, which a verifier must load, and the loader holds the linker at the last one.
 */
public class LinkingClasses {
    private static final String NAME = "lab/Linked";
    /** Rewriting them must outlast a time slice, or on a busy machine the two threads would seldom overlap. */
    private static final int METHODS = 32;
    private static final int METHOD_BYTES = 48 * 1024;

    private static final class MeetingLoader extends ClassLoader {
        private int interfaces;
        volatile boolean linkerIsReady;
        volatile boolean callBegins;

        Class<?> define(byte[] bytes) {
            return defineClass(null, bytes, 0, bytes.length);
        }

        @Override
        protected Class<?> findClass(String name) {
            ClassFile file = new ClassFile(name.replace('.', '/'));
            file.flags = PUBLIC | INTERFACE | ABSTRACT;
            Class<?> type = define(file.bytes());
            if (++interfaces == METHODS) {
                linkerIsReady = true;
                Gate.eventually(() -> callBegins);
            }
            return type;
        }
    }

    private static volatile Throwable linkingFailure;

    public static void main(String[] args) {
        Gate.run(() -> {
            byte[] bytes = largeClass();
            play("RetransformClasses", bytes, 8);
            play("RedefineClasses", bytes, 1);
        });
    }

    private static byte[] largeClass() {
        ClassFile file = new ClassFile(NAME);
        file.addField(STATIC, "value", "Ljava/lang/Object;");
        int field = file.pool.field(NAME, "value", "Ljava/lang/Object;");
        // Most of it is nop, which takes as long to copy or rewrite as any instruction and little to verify.
        Bytes code = new Bytes().op(GETSTATIC, field).op(PUTSTATIC, field).padTo(96);
        while (code.size() < METHOD_BYTES) {
            code = new Bytes().add(code).add(code);
        }
        code.op(GETSTATIC, field).u1(ARETURN);
        for (int i = 0; i < METHODS; i++) {
            file.addMethod(STATIC, "method" + i, "()Llab/Result" + i + ";").code(1, 0, code);
        }
        return file.bytes();
    }

    private static void play(String function, byte[] bytes, int rounds) {
        boolean retransforms = function.equals("RetransformClasses");
        Gate.scope(function, () -> {
            if (!begin(retransforms)) {
                return;
            }
            String outcome = "NONE";
            for (int round = 0; round < rounds && outcome.equals("NONE"); round++) {
                outcome = playRound(bytes, retransforms);
            }
            end(outcome);
        });
    }

    private static String playRound(byte[] bytes, boolean retransforms) {
        MeetingLoader loader = new MeetingLoader();
        Class<?> type = loader.define(bytes);
        linkingFailure = null;
        Thread linker = Threads.platform("linker", () -> {
            try {
                Loader.initialize(type);
            } catch (ClassNotFoundException | LinkageError e) {
                linkingFailure = e;
            }
            loader.linkerIsReady = true; // A VM need not verify ahead, and then loads no interface.
        });
        linker.start();
        Gate.eventually(() -> loader.linkerIsReady);
        loader.callBegins = true;
        String result = replace(type, retransforms ? null : bytes);
        Threads.join(linker);
        return linkingFailure == null ? result : result + ", and linking throws " + linkingFailure.getClass().getName();
    }

    /** Opens the scope's one check, which spans all rounds. False if it is not to run. */
    private static native boolean begin(boolean retransforms);

    private static native void end(String outcome);

    /** Retransforms the class, with no hook, if there are no bytes. Returns the name of the result. */
    private static native String replace(Class<?> type, byte[] bytes);
}
