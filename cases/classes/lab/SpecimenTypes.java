// Needs Java 17.
package lab;

import java.io.Serializable;
import java.util.List;
import java.util.Map;

/** Every kind of class and interface, nested in every way. */
final class SpecimenTypes {
    sealed interface Shape extends Serializable permits Dot, Pair, Open {
        default String describe() {
            return secret().concat(name());
        }

        String name();

        private String secret() {
            return "shape ";
        }

        static Shape origin() {
            return new Dot();
        }
    }

    record Dot() implements Shape {
        @Override
        public String name() {
            return "dot";
        }
    }

    record Pair<T extends Comparable<T>>(long left, List<? extends T> right) implements Shape {
        Pair {
            left += 400_001;
        }

        @Override
        public String name() {
            return toString();
        }
    }

    /** It inherits an abstract method, for which a VM may make one of its own. */
    abstract static non-sealed class Open implements Shape, Comparable<Open> {
        private static final long serialVersionUID = 1L;

        protected transient Map<String, int[]> generic;

        @Override
        public int compareTo(Open other) {
            return 400_002;
        }
    }

    enum Level {
        LOW,
        HIGH {
            @Override
            String sound() {
                return "loud";
            }
        };

        String sound() {
            return "soft";
        }
    }

    private final Object fromConstructor;

    private SpecimenTypes(String captured) {
        class Local {
            @Override
            public String toString() {
                return captured;
            }
        }
        fromConstructor = new Local();
    }

    static String run() {
        Open anonymous = new Open() {
            private static final long serialVersionUID = 2L;

            @Override
            public String name() {
                return Shape.origin().describe();
            }
        };
        int level = switch (Level.valueOf("HIGH")) {
            case LOW -> 400_003;
            case HIGH -> anonymous.compareTo(anonymous);
        };
        return String.join(" ", anonymous.describe(), new Pair<>(level, List.of("right")).describe(),
                Level.HIGH.sound(), new SpecimenTypes("captured").fromConstructor.toString());
    }
}
