package verified;

import java.io.Serializable;
import java.util.function.Supplier;
import verified.elsewhere.Base;

/**
 * Classes for damage.Linking to miswrite. Each is small and dense with one of the verifier's topics,
 * so that a random change often meets a rule. None is ever run.
 */
final class Samples {
    interface Shape {
        default int sides() { return 0; }
    }

    interface Polygon extends Shape {
        default int sides() { return Shape.super.sides() + hashCode(); }

        default Object copy(Object other, Polygon same, int[] array) { return other == same ? array.clone() : same.toString(); }
    }

    static class Left extends Base implements Polygon {}

    static class Right extends Base {}

    /** The loader pretends not to find it. */
    static class Absent extends Left {}

    static class Heir extends Left implements Polygon {
        int use(Base base, Heir heir, Right right, Left left) {
            guarded = heir.guarded + base.open + right.open + left.open;
            next = heir.next.openCall();
            base.open = super.guarded;
            return heir.guardedCall() == super.guardedCall() ? super.sides() : ((Shape) left).sides();
        }

        Object copy(Object other, int[] numbers, Base base) throws CloneNotSupportedException {
            return base.openCall() == other ? numbers.clone() : other.equals(base) ? super.clone() : clone();
        }
    }

    static class Constructed extends Base {
        long own;

        Constructed(int choice) { super(choice > 0 ? choice : -choice); }

        Constructed(boolean flag, Base other) {
            this(flag ? 1 : other.open);
            try {
                own = new Base().open;
            } catch (RuntimeException e) {
                next = new Constructed(flag ? 2 : 3);
            }
        }

        Constructed(Object first) { super(new Base(first == null ? new Right() : first, 1L), 2L); }
    }

    class Inner extends Base {
        Inner(int count) {
            super(switch (count) {
                case 1 -> 2;
                default -> {
                    while (count > 9) count--;
                    yield count;
                }
            });
        }

        Object outer(int count) {
            Base made = null;
            for (; count > 0; count--) made = new Base(count > 1 ? Samples.this : made, count);
            return made;
        }
    }

    static class Joins {
        static Base shared;

        static Base pick(int choice, Left left, Right right, Heir heir, Shape shape, Absent absent) {
            Base base = choice > 0 ? left : right;
            Left nearer = choice > 1 ? heir : left;
            for (Object any = absent; any != shape; any = choice > 2 ? base : "text") {
                shape = nearer;
                shared = choice > 3 ? nearer : null;
            }
            return shape.sides() > 0 ? base : heir;
        }
    }

    static class Arrays {
        static Cloneable cloneable;
        static Serializable serializable;
        static Shape[] shapes;
        static Base[][] grid;

        static Object[] references(Left[] lefts, Right[] rights, int[][] table, Shape shape) {
            Base[] bases = lefts.length > 0 ? lefts : rights;
            bases[0] = lefts[1];
            shapes = lefts;
            shapes[0] = shape;
            cloneable = table[0];
            serializable = bases;
            grid = new Heir[2][3];
            return shape instanceof Left ? table : shape == null ? new String[1] : (Right[]) grid[0];
        }

        static double numbers(byte[] bytes, boolean[] flags, char[] chars, short[] shorts, long[] longs) {
            float[] floats = new float[bytes[0]];
            double[] doubles = {floats[chars[0]]++};
            flags[shorts[1]] = longs[2]++ > 0;
            return flags[0] ? doubles[0] += 2 : new int[] {1}[0];
        }
    }

    static class Numbers {
        static long total;
        double mean;

        @SuppressWarnings("fallthrough")
        long mix(int small, long large, float ratio, double wide) {
            long copy = total = large << small;
            mean = wide = mean++ * ratio;
            switch (small++) {
                case 1, 2, 3: int local = (int) wide; small += local;
                case 4: double other = copy; ratio = (float) -other;
            }
            switch (small) {
                case 1: mix(small += 1000, 123456789012L, 1.5f, 2.5);
                case 1000: return ratio < wide ? copy : small;
                default: return total;
            }
        }
    }

    static class Handlers {
        static class Trouble extends RuntimeException {
            private static final long serialVersionUID = 1;
        }

        Object guard(Object lock, Base base, Trouble trouble) {
            int step = 0;
            try {
                synchronized (lock) {
                    long inside = base.open;
                    base = new Left();
                    if (inside > step) throw trouble;
                }
            } catch (Trouble | IllegalStateException e) {
                lock = e;
            } catch (Error e) {
                throw e;
            } finally {
                step++;
            }
            return step > 0 ? lock : Handlers.class;
        }
    }

    static class CallSites {
        Supplier<Base> defer(Left left, long number, Shape shape) {
            String text = "" + number + shape.sides();
            return text.isEmpty() ? left::openCall : () -> new Base(text, number);
        }
    }
}
