// Needs Java 17.
package classfiles;

import gate.Gate;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/** One copy of lab.Specimen, its classes and the rare constructs, as a program sees it. */
public final class Trial {
    public final ClassSet set;

    private final Loader loader;
    /** Made at the first run and kept, so that later runs use an instance from before a replacement. */
    private Object specimen;
    /** What a model says never changes, so it is asked only once. */
    private Results modelResults;
    private final Map<Reflected.Topic, Reflected> modelAnswers = new HashMap<>();

    public Trial(ClassSet set, Loader loader) {
        this.set = set;
        this.loader = loader;
    }

    /** Asking for its fields makes a VM prepare a class, and runs none of its code. */
    public Trial prepare() {
        set.classes().forEach(Class::getDeclaredFields);
        return this;
    }

    /** Initializes all classes and runs their code, so that the VM has resolved and rewritten what it will. */
    public Trial run() throws ReflectiveOperationException {
        results(() -> {});
        return this;
    }

    /** Also fills the caches of reflection. */
    public Trial use() throws ReflectiveOperationException {
        for (Reflected.Topic topic : Reflected.Topic.values()) {
            if (topic.isAvailable()) {
                answersAsModel(topic);
            }
        }
        return run();
    }

    /** Steps that hold this copy to one that was defined from the class files that it should now have. */
    public void compareWith(Trial model) {
        set.examine("run", () -> {
            Gate.observe("results", compareResults(() -> {}, model));
            Gate.observe("stack-trace", difference(((Supplier<?>) specimen).get(), ((Supplier<?>) model.specimen).get()));
        });
        for (Reflected.Topic topic : Reflected.Topic.values()) {
            set.examine("reflection/" + topic.id, () -> {
                if (topic.isAvailable()) {
                    Gate.observe("", new Reflected(topic, set.classes()).comparedWith(model.answersAsModel(topic)));
                } else {
                    Gate.unsupported("needs the reflection of annotations and generic types");
                }
            });
        }
    }

    /** Runs both copies. This one calls the action from inside its code. */
    public String compareResults(Runnable action, Trial model) throws ReflectiveOperationException {
        if (model.modelResults == null) {
            model.modelResults = model.results(() -> {});
        }
        String differences = results(action).differencesFrom(model.modelResults);
        return differences.isEmpty() ? "same" : differences;
    }

    private static String difference(Object actual, Object expected) {
        return actual.equals(expected) ? "same" : actual + ", not " + expected;
    }

    private Reflected answersAsModel(Reflected.Topic topic) {
        return modelAnswers.computeIfAbsent(topic, unused -> new Reflected(topic, set.classes()));
    }

    @SuppressWarnings("unchecked")
    private Results results(Runnable action) throws ReflectiveOperationException {
        if (specimen == null) {
            for (Class<?> type : set.classes()) {
                Loader.initialize(type);
            }
            specimen = loader.loadClass("lab.Specimen").getConstructor().newInstance();
        }
        String computed = ((Function<Runnable, String>) specimen).apply(action);
        return new Results(loader.loadClass(RareConstructs.NAME.replace('/', '.'))).add("the specimen", computed);
    }
}
