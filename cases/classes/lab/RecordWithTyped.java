// Needs Java 17.
package lab;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.List;

/** The types of its components have annotations. */
public record RecordWithTyped(@RecordWithTyped.OnType("component") String text,
        List<@RecordWithTyped.OnType("element") String> texts) {
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE_USE)
    @interface OnType {
        String value();
    }

    public static String run() {
        return new RecordWithTyped("typed", List.of()).text();
    }
}
