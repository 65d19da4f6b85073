// Needs Java 17.
package lab;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Annotations, with every kind of value and in every kind of place, of which some are invisible at run time. */
final class SpecimenMarks {
    @Retention(RetentionPolicy.RUNTIME)
    @interface Seen {
        String value();
    }

    @interface Unseen {}

    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE_USE)
    @interface OnType {
        String value();
    }

    @Target(ElementType.TYPE_USE)
    @interface UnseenOnType {}

    @Retention(RetentionPolicy.RUNTIME)
    @interface Values {
        boolean flag() default false;
        byte tiny() default 1;
        char letter() default 'x';
        short small() default 300;
        int number() default 500_002;
        long wide() default 1L << 41;
        float single() default 1.5f;
        double twice() default 1.25;
        Class<?> type() default String.class;
        RetentionPolicy policy() default RetentionPolicy.CLASS;
        Seen[] nested() default @Seen("default");
    }

    record WithSeen(@Seen("component") List<String> texts, int plain) {}

    @Unseen
    @Values(flag = true, tiny = -1, letter = '\u00e9', small = -300, number = 500_001, wide = 1L << 40,
            single = 0.5f, twice = -0.25, type = int[].class, policy = RetentionPolicy.SOURCE,
            nested = {@Seen("left"), @Seen("right")})
    static final class Marked<@OnType("variable") T extends @OnType("bound") Object>
            extends @OnType("superclass") Object
            implements Supplier<@OnType("argument") String> {
        @Seen("field")
        @Unseen
        private final List<@OnType("element") @UnseenOnType String @OnType("array") []> rows = new ArrayList<>();

        @Seen("constructor")
        private Marked(@Unseen int unseen, @Seen("parameter") String seen) {
            rows.add(new String[] {seen});
        }

        @Deprecated
        @Seen("method")
        <@OnType("variable") U extends @OnType("bound") Number> @OnType("result") U retired(
                @OnType("receiver") Marked<T> this, @OnType("parameter") U value)
                throws @OnType("thrown") IllegalStateException {
            return value;
        }

        @Override
        public String get() {
            try {
                @OnType("local") @UnseenOnType Object first = "first".concat(rows.get(0)[0]);
                if (first instanceof @OnType("tested") String) {
                    return new @OnType("made") StringBuilder((@OnType("cast") String) first).toString();
                }
                return List.<@OnType("explicit") String>of("never").get(0);
            } catch (@OnType("caught") IllegalStateException e) {
                return "caught";
            }
        }
    }

    static String run() {
        return new Marked<String>(0, "marks").get().concat(new WithSeen(List.of("seen"), 1).texts().get(0));
    }
}
