// Needs Java 17.
package lab;

import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The way into classes that make javac emit as much of the class-file format as it can. A case loads them
 * anew for each of its replacements, so they use nothing but the JDK and one another.
 */
public final class Specimen implements Function<Runnable, String>, Supplier<String> {
    public Specimen() {}

    /** Runs their code, which calls the action on its way, and returns what that computes. */
    @Override
    public String apply(Runnable action) {
        return new SpecimenCode().run(action).concat(SpecimenTypes.run()).concat(SpecimenMarks.run());
    }

    /** The top of the stack trace of an exception. */
    @Override
    public String get() {
        StackTraceElement top = SpecimenCode.thrown().getStackTrace()[0];
        return String.join(" ", top.getMethodName(), top.getFileName(), Integer.toString(top.getLineNumber()));
    }
}
