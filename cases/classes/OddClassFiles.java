// Needs Java 17.
import static classfiles.Opcodes.ARETURN;
import static classfiles.Opcodes.ICONST_1;
import static classfiles.Opcodes.IFNE;
import static classfiles.Opcodes.LDC;
import static classfiles.Opcodes.LDC_W;
import static classfiles.Opcodes.POP;
import static classfiles.Replacer.REDEFINE;
import static classfiles.Replacer.RETRANSFORM;

import classfiles.Bytes;
import classfiles.ClassFile;
import classfiles.ClassSet;
import classfiles.Loader;
import classfiles.RareConstructs;
import classfiles.Results;
import classfiles.Rewriter;
import classfiles.Subject;
import gate.Gate;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import lab.RecordWithTyped;
import lab.RecordWithUnseen;

/**
 * Small classes with one oddity each. A VM that stumbles may leave such a class in ruins, so each is alone in
 * its loader, and is not touched again after the first flaw.
 */
public class OddClassFiles {
    private static final int LONGEST_CODE = 0xffff;
    /** Each round makes two versions, so there are more than a byte can count. */
    private static final int MANY_ROUNDS = 130;

    /** At the start of each method. False if the VM cannot. */
    private static native boolean setBreakpoints(Class<?> type);

    public static void main(String[] args) {
        Gate.run(() -> {
            // This one comes first because a VM is likeliest to crash on it, and the case then starts again.
            redefineAtLimit("longest-method", Rewriter.DISGUISED, OddClassFiles::addLongestLabel);
            redefineAtLimit("farthest-jump", Rewriter.DISGUISED, OddClassFiles::addFarthestJump);
            Map<String, byte[]> odd = RareConstructs.withOneOddity();
            odd.forEach((name, file) -> replace(name, Map.of(RareConstructs.NAME, file)));
            RETRANSFORM.scope("not-a-number-often", () -> repeat(load(odd.get("not-a-number")), 4, false));
            REDEFINE.scope("every-kind-often", () -> repeat(load(RareConstructs.ofEveryKind()), MANY_ROUNDS, true));
            RETRANSFORM.scope("breakpoints", OddClassFiles::retransformWithBreakpoints);
            replace("unseen-on-component", filesOf(RecordWithUnseen.class));
            replace("typed-component", filesOf(RecordWithTyped.class));
            redefineAtLimit("fullest-pool", Rewriter.FILLED, OddClassFiles::addFreshConstants);
        });
    }

    private static Map<String, byte[]> filesOf(Class<?> type) throws IOException {
        return ClassSet.filesReachedFrom(type, "lab/", name -> true, 1);
    }

    /** The class runs first, so that the VM has tried to resolve its constants. */
    private static void replace(String name, Map<String, byte[]> files) {
        RETRANSFORM.scope(name, () -> {
            ClassSet set = load(files);
            Callable<String> run = runner(set);
            ClassSet.check("outcome", () -> firstFlaw(List.of(set::flawsOfFunctions, () -> retransform(set), run)));
        });
        REDEFINE.scope(name, () -> {
            ClassSet set = load(files);
            Callable<String> run = runner(set);
            Callable<String> redefine = () -> flawOf("RedefineClasses", set.replace(REDEFINE, Rewriter.REORDERED));
            if (RETRANSFORM.isAvailable()) {
                ClassSet.check("outcome",
                        () -> firstFlaw(List.of(redefine, run, set::flawsOfFunctions, () -> retransform(set))));
            }
        });
    }

    private static ClassSet load(Map<String, byte[]> files) throws ClassNotFoundException {
        return new ClassSet("", ClassSet.loaderOf(files, file -> file), files);
    }

    private static ClassSet load(byte[] rare) throws ClassNotFoundException {
        return load(Map.of(RareConstructs.NAME, rare));
    }

    /** The first two rounds bring every constant that there will be, so nothing should grow after them. */
    private static void repeat(ClassSet set, int rounds, boolean redefines) throws IllegalAccessException {
        Callable<String> run = runner(set);
        int[] lengths = new int[rounds];
        Callable<String> replaceOften = () -> {
            String flaw = "";
            for (int round = 0; round < rounds && flaw.isEmpty(); round++) {
                if (redefines) {
                    flaw = flawOf("RedefineClasses", set.replace(REDEFINE, round % 2 == 0 ? Rewriter.REORDERED : file -> file));
                }
                flaw = flaw.isEmpty() ? retransform(set) : flaw;
                lengths[round] = set.receivedLength();
            }
            return flaw;
        };
        if (!RETRANSFORM.isAvailable()) {
            return;
        }
        ClassSet.check("outcome", () -> firstFlaw(List.of(replaceOften, run, set::flawsOfFunctions)));
        if (lengths[rounds - 1] == 0) {
            Gate.blocked("the last round was not reached");
        } else {
            Gate.observe("growth", lengths[rounds - 1] > lengths[1] ? "the class file gets longer with each round" : "none");
        }
    }

    /** A VM may have put an instruction of its own in the place of each first one, which here is mostly an ldc. */
    private static void retransformWithBreakpoints() throws ReflectiveOperationException {
        ClassSet set = load(RareConstructs.ofEveryKind());
        Callable<String> run = runner(set);
        if (setBreakpoints(set.classes().get(0))) {
            ClassSet.check("outcome", () -> firstFlaw(List.of(set::flawsOfFunctions, () -> retransform(set), run)));
        }
    }

    /** Runs the class now. The result runs it again, and tells what has changed. */
    private static Callable<String> runner(ClassSet set) throws IllegalAccessException {
        Class<?> type = set.classes().get(0);
        Results before = new Results(type);
        return () -> new Results(type).differencesFrom(before);
    }

    private static String retransform(ClassSet set) {
        String result = set.replace(RETRANSFORM, file -> null);
        String flaws = set.flawsOfHook();
        return flaws.isEmpty() ? flawOf("RetransformClasses", result)
                : "RetransformClasses gives " + result + ", and the hook's bytes have: " + flaws;
    }

    private static String flawOf(String function, String result) {
        return result.equals("NONE") ? "" : function + " gives " + result;
    }

    /** Each step gives an empty text if all is well. */
    private static String firstFlaw(List<Callable<String>> steps) throws Exception {
        for (Callable<String> step : steps) {
            String flaw = step.call();
            if (!flaw.isEmpty()) {
                return flaw;
            }
        }
        return "survives";
    }

    /**
     * The new version is a valid class file, but would be none if a VM kept the old constants beside its own.
     * Whatever the VM answers, the class must then be whole.
     */
    private static void redefineAtLimit(String name, Rewriter oldVersion, Consumer<ClassFile> change) {
        REDEFINE.scope(name, () -> {
            byte[] old = oldVersion.apply(Subject.version("one").bytes());
            ClassSet set = new ClassSet(name, new Loader().offer(Subject.NAME, old), Map.of(Subject.NAME, old));
            Subject subject = Subject.instanceOf(set.classes().get(0));
            String oldLabel = subject.label();
            ClassFile next = Subject.version("two");
            change.accept(next);
            if (!RETRANSFORM.isAvailable()) {
                return;
            }
            ClassSet.check("outcome", () -> {
                String result = set.replace(REDEFINE, file -> next.bytes());
                String expected = result.equals("NONE") ? "changed" : oldLabel;
                return result + ", then " + firstFlaw(List.of(
                        () -> subject.label().equals(expected) ? "" : "the label is " + subject.label(),
                        () -> flawOf("RetransformClasses", set.replace(RETRANSFORM, file -> null))));
            });
        });
    }

    private static void addLongestLabel(ClassFile file) {
        file.method("label").code(1, 1, new Bytes().u1(LDC, file.pool.string("dropped"), POP).padTo(LONGEST_CODE - 3)
                .u1(LDC, file.pool.string("changed"), ARETURN));
    }

    private static void addFarthestJump(ClassFile file) {
        int target = 1 + Short.MAX_VALUE;
        Bytes code = new Bytes().u1(ICONST_1).op(IFNE, Short.MAX_VALUE).u1(LDC, file.pool.string("passed"), ARETURN)
                .padTo(target).u1(LDC, file.pool.string("changed"), ARETURN);
        // Two frames with the locals of the start: after the first return, and at the target.
        file.method("label").code(1, 1, code).add("StackMapTable", new Bytes().u2(2).u1(7, 251).u2(target - 8));
    }

    private static void addFreshConstants(ClassFile file) {
        file.method("label").code(1, 1, new Bytes().op(LDC_W, file.pool.string("changed")).u1(ARETURN));
    }
}
