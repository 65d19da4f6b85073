/** Every arithmetic, comparison and conversion instruction, on its edge values. */
public class Arithmetic {
    static final int[] INTS = {0, 1, -1, 7, -33, 200, 70_000, Integer.MAX_VALUE, Integer.MIN_VALUE};
    static final long[] LONGS = {0, 1, -1, 65, -7, 1L << 32, (1L << 53) + 1, Long.MAX_VALUE, Long.MIN_VALUE};
    static final double[] DOUBLES = {0.0, -0.0, 1, -2.5, 0.1, 3e9, -1e19, 1e300, Double.MIN_VALUE,
        Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.NaN};

    static void ints(int a, int b) {
        Show.line("int", a, b, a + b, a - b, a * b, a & b, a | b, a ^ b, a << b, a >> b, a >>> b);
        Show.line(" compared", a < b, a <= b, a == b, a != b, a >= b, a > b);
        if (b != 0) Show.line(" divided", a / b, a % b);
    }

    static void longs(long a, long b) {
        Show.line("long", a, b, a + b, a - b, a * b, a & b, a | b, a ^ b, a << b, a >> b, a >>> b);
        Show.line(" compared", a < b, a == b, a > b);
        if (b != 0) Show.line(" divided", a / b, a % b);
    }

    static void floats(float a, float b) {
        Show.line("float", a, b, a + b, a - b, a * b, a / b, a % b, a < b, a <= b, a == b, a >= b, a > b);
    }

    static void doubles(double a, double b) {
        Show.line("double", a, b, a + b, a - b, a * b, a / b, a % b, a < b, a <= b, a == b, a >= b, a > b);
    }

    public static void main(String[] args) {
        for (int a : INTS) {
            Show.line("from int", -a, (byte) a, (int) (char) a, (short) a, (long) a, (float) a, (double) a);
            Show.line(" against zero", a < 0, a <= 0, a == 0, a != 0, a >= 0, a > 0);
            for (int b : INTS) ints(a, b);
        }
        for (long a : LONGS) {
            Show.line("from long", -a, (int) a, (float) a, (double) a);
            for (long b : LONGS) longs(a, b);
        }
        for (double a : DOUBLES) {
            float narrow = (float) a;
            Show.line("from double", -a, (int) a, (long) a, narrow);
            Show.line("from float", -narrow, (int) narrow, (long) narrow, (double) narrow);
            for (double b : DOUBLES) {
                doubles(a, b);
                floats(narrow, (float) b);
            }
        }
        Show.line("constants", -1, 2, 3, 4, 5, -128, 32_767, 0L, 1L, 0f, 1f, 2f, 2.5f, 0.0, 1.0);
    }
}
