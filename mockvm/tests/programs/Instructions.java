import java.io.Serializable;
import java.util.Arrays;

/** The instructions that move values and control: locals, the dup family, arrays, switches and wide forms. */
public class Instructions {
    static int laps;
    int narrow;
    long broad;
    byte tiny;
    char letter;

    static void wideLocals() {
        long a0, a1, a2, a3, a4, a5, a6, a7, a8, a9, aa, ab, ac, ad, ae, af, b0, b1, b2, b3, b4, b5, b6, b7, b8, b9;
        long ba, bb, bc, bd, be, bf, c0, c1, c2, c3, c4, c5, c6, c7, c8, c9, ca, cb, cc, cd, ce, cf, d0, d1, d2, d3;
        long d4, d5, d6, d7, d8, d9, da, db, dc, dd, de, df, e0, e1, e2, e3, e4, e5, e6, e7, e8, e9, ea, eb, ec, ed;
        long ee, ef, f0, f1, f2, f3, f4, f5, f6, f7, f8, f9, fa, fb, fc, fd, fe, ff, g0, g1, g2, g3, g4, g5, g6, g7;
        long g8, g9, ga, gb, gc, gd, ge, gf, h0, h1, h2, h3, h4, h5, h6, h7, h8, h9, ha, hb, hc, hd, he, hf;
        int i = 1;
        long l = 2;
        float f = 3;
        double d = 4;
        String s = "five";
        i += 30_000;
        i -= 200;
        Show.line("wide", i, l, f, d, s);
    }

    /** Each level copies the finally block twice, so the loop's jumps outgrow 16 bits. */
    static void wideJumps() {
        for (int i = 0; i < 3; i++) {
            try { laps++; } finally { try { laps++; } finally { try { laps++; } finally {
            try { laps++; } finally { try { laps++; } finally { try { laps++; } finally {
            try { laps++; } finally { try { laps++; } finally { try { laps++; } finally {
            try { laps++; } finally { laps += 2; laps *= 3; } } } } } } } } } }
        }
        Show.line("far jumps", laps);
    }

    // Locals 0 to 3 have an instruction of their own for each type; a long or double takes two slots.
    static int rotate(int a, int b, int c, int d) { a = b; b = c; c = d; d = a; return a - b + c * d; }
    static float rotate(float a, float b, float c, float d) { a = b; b = c; c = d; d = a; return a - b + c * d; }
    static String rotate(String a, String b, String c, String d) { a = b; b = c; c = d; d = a; return a + b + c + d; }
    static long even(long a, long b) { a += b; b -= a; return a * b; }
    static double even(double a, double b) { a += b; b -= a; return a * b; }
    long odd(long a, long b) { a *= b; b += a; return a - b; }
    double odd(double a, double b) { a *= b; b += a; return a - b; }

    void duplicates() {
        int[] ints = {1, 2};
        long[] longs = {3, 4};
        long first;
        long second = first = 5;
        Show.line("dup", narrow = 6, narrow++, broad = 7, broad++, ints[0] = 8, ints[1]++, longs[0] = 9, longs[1]++);
        Show.line("after", narrow, broad, Arrays.toString(ints), Arrays.toString(longs), first, second);
        even(1, 2);
        rotate(1, 2, 3, 4);
        tiny += (byte) 200;
        letter--;
        Show.line("narrow fields", tiny, (int) letter);
    }

    static void arrays() {
        boolean[] booleans = {true, false};
        byte[] bytes = {-1};
        char[] chars = {0xffff};
        short[] shorts = {-2};
        float[] floats = {1.5f};
        double[] doubles = {2.5};
        Show.line("elements", booleans[0], booleans[1], bytes[0], (int) chars[0], shorts[0], floats[0], doubles[0]);
        long[][][] full = new long[2][3][1];
        full[1][2][0] = 9;
        Show.line("dimensions", Arrays.deepToString(full), Arrays.deepToString(new String[2][1][]), new int[0][5].length);
        Object grid = full;
        Show.line("array types", grid instanceof Object[][], grid instanceof long[][], grid instanceof Cloneable[],
                grid instanceof Serializable, full.clone()[1] == full[1], full.clone() != full);
        int[] overlap = {1, 2, 3, 4, 5};
        System.arraycopy(overlap, 0, overlap, 1, 4);
        Show.line("overlapping copy", Arrays.toString(overlap));
    }

    static String dense(int key) {
        switch (key) {
            case -1: return "minus";
            case 0: case 1: return "small";
            case 3: return "three";
            default: return "other";
        }
    }

    static int sparse(int key) {
        return switch (key) {
            case Integer.MIN_VALUE -> 1;
            case 3 -> 2;
            case 1000 -> 3;
            case Integer.MAX_VALUE -> 4;
            default -> 0;
        };
    }

    public static void main(String[] args) {
        wideLocals();
        wideJumps();
        Instructions self = new Instructions();
        Show.line("slots", rotate(1, 2, 3, 4), rotate(1f, 2f, 3f, 4f), rotate("a", "b", "c", "d"));
        Show.line("pairs", even(2, 3), even(2.0, 3.0), self.odd(2, 3), self.odd(2.0, 3.0));
        self.duplicates();
        arrays();
        for (int key : new int[] {Integer.MIN_VALUE, -2, -1, 0, 1, 2, 3, 4, 1000, Integer.MAX_VALUE}) {
            Show.line("switch", key, dense(key), sparse(key));
        }
        // "Aa" and "BB" share a hash code.
        for (String key : new String[] {"Aa", "BB", "C#", null}) {
            Show.line("string switch", key == null ? -1 : switch (key) { case "Aa" -> 1; case "BB" -> 2; default -> 0; });
        }
    }
}
