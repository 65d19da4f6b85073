// Needs Java 17.
import static classfiles.Replacer.REDEFINE;
import static classfiles.Replacer.RETRANSFORM;
import static classfiles.Rewriter.DISGUISED;
import static classfiles.Rewriter.ENLARGED;
import static classfiles.Rewriter.REORDERED;
import static classfiles.Rewriter.STRIPPED;

import classfiles.ClassSet;
import classfiles.Loader;
import classfiles.RareConstructs;
import classfiles.Replacer;
import classfiles.Trial;
import gate.Gate;
import java.util.Map;
import java.util.function.UnaryOperator;
import lab.Specimen;

/** Takes fresh copies of the specimens through each kind of replacement, beside a copy that is left alone. */
public class JavacClasses {
    private static final UnaryOperator<byte[]> ORIGINAL = file -> file;
    private static final UnaryOperator<byte[]> AS_FOUND = file -> null;
    /** A VM may take a few rounds to collect the constants of all versions. */
    private static final int SETTLING_ROUNDS = 2;
    private static final int FURTHER_ROUNDS = 2;

    private static final String[] DISPENSABLE = {"Exceptions", "InnerClasses", "EnclosingMethod", "Signature",
        "SourceFile", "SourceDebugExtension", "LineNumberTable", "LocalVariableTable", "LocalVariableTypeTable",
        "MethodParameters", "AnnotationDefault", "RuntimeVisibleAnnotations", "RuntimeVisibleParameterAnnotations",
        "RuntimeVisibleTypeAnnotations", "Synthetic"};

    private static Map<String, byte[]> files;
    private static Trial untouched;

    public static void main(String[] args) {
        Gate.run(() -> {
            files = ClassSet.filesReachedFrom(Specimen.class, "lab/", name -> true, Integer.MAX_VALUE);
            files.put(RareConstructs.NAME, RareConstructs.ofEveryKind());
            untouched = load("untouched", ORIGINAL).use();
            untouched.set.checkFunctions("loaded");

            retransform(load("unlinked", ORIGINAL));
            retransform(load("used", ORIGINAL).use());
            redefine(load("reordered", ORIGINAL).use(), REORDERED, untouched).checkKept(DISPENSABLE);
            redefine(load("widened", DISGUISED).prepare(), ORIGINAL, untouched);
            redefine(load("restored", STRIPPED).run(), ORIGINAL, untouched);
            redefine(load("stripped", ORIGINAL).run(), STRIPPED, load("", STRIPPED));
            enlargeWhileRunning(load("enlarged", ORIGINAL));
            repeat(load("often-retransformed", ORIGINAL).run(), false);
            repeat(load("often-redefined", ORIGINAL).run(), true);
        });
    }

    private static Trial load(String name, UnaryOperator<byte[]> version) throws ReflectiveOperationException {
        Loader loader = ClassSet.loaderOf(files, version);
        return new Trial(new ClassSet(name, loader, files).definedAs(version), loader);
    }

    private static void retransform(Trial trial) {
        trial.set.retransform();
        trial.set.checkHook();
        trial.set.checkKept(DISPENSABLE);
        trial.compareWith(untouched);
        trial.set.checkFunctions("replaced");
    }

    /** The retransformation at the end shows what the VM has made of the new version. */
    private static ClassSet redefine(Trial trial, UnaryOperator<byte[]> version, Trial model) {
        trial.set.redefine(version);
        trial.compareWith(model);
        trial.set.checkFunctions("replaced");
        trial.set.retransform();
        trial.set.checkHook();
        return trial.set;
    }

    /** The frames of the first run go on into code whose constants were not yet resolved. */
    private static void enlargeWhileRunning(Trial trial) {
        trial.set.change(RETRANSFORM, () -> Gate.observe("call/active-frames",
                trial.compareResults(() -> trial.set.replace(RETRANSFORM, ENLARGED), untouched)));
        trial.compareWith(untouched);
        trial.set.checkFunctions("replaced");
    }

    private static void repeat(Trial trial, boolean redefines) {
        ClassSet set = trial.set;
        Replacer how = redefines ? REDEFINE : RETRANSFORM;
        int[] settledLength = {0};
        set.needs(RETRANSFORM);
        set.change(how, () -> {
            for (int round = 1; round <= SETTLING_ROUNDS + FURTHER_ROUNDS; round++) {
                if (redefines) {
                    set.replace(REDEFINE, round % 2 == 0 ? ORIGINAL : REORDERED);
                }
                set.replace(RETRANSFORM, AS_FOUND);
                trial.run();
                if (round == SETTLING_ROUNDS) {
                    settledLength[0] = set.receivedLength();
                }
            }
        });
        set.examine("size", () -> {
            int growth = set.receivedLength() - settledLength[0];
            Gate.observe("growth", growth <= 0 ? "none" : "the class files get longer with each round");
        });
        set.checkHook();
        set.checkFunctions("replaced");
        trial.compareWith(untouched);
    }
}
