package java.lang;

import java.util.Random;

public final class Math {
    public static final double E = 2.718281828459045;
    public static final double PI = 3.141592653589793;

    private Math() {}

    private static final class Lazy {
        static final Random RANDOM = new Random();
    }

    public static native double sqrt(double x);
    public static native double pow(double base, double exponent);
    public static native double sin(double x);
    public static native double cos(double x);
    public static native double tan(double x);
    public static native double atan2(double y, double x);
    public static native double exp(double x);
    public static native double log(double x);
    public static native double log10(double x);
    public static native double cbrt(double x);
    public static native double hypot(double x, double y);
    public static native double floor(double x);
    public static native double ceil(double x);
    public static native double rint(double x);

    public static double atan(double x) { return atan2(x, 1); }
    public static double toRadians(double degrees) { return degrees * (PI / 180); }
    public static double toDegrees(double radians) { return radians * (180 / PI); }
    public static double random() { return Lazy.RANDOM.nextDouble(); }
    public static int abs(int x) { return x < 0 ? -x : x; }
    public static long abs(long x) { return x < 0 ? -x : x; }
    public static float abs(float x) { return x <= 0 ? 0 - x : x; }
    public static double abs(double x) { return x <= 0 ? 0 - x : x; }
    public static int min(int a, int b) { return a < b ? a : b; }
    public static long min(long a, long b) { return a < b ? a : b; }
    public static float min(float a, float b) { return (float) min((double) a, b); }
    public static double min(double a, double b) { return -max(-a, -b); }
    public static int max(int a, int b) { return a > b ? a : b; }
    public static long max(long a, long b) { return a > b ? a : b; }
    public static float max(float a, float b) { return (float) max((double) a, b); }
    /** Double.compare puts NaN above everything and -0.0 below 0.0, which is just what max needs. */
    public static double max(double a, double b) { return Double.compare(a, b) > 0 ? a : b; }
    public static double signum(double x) { return x > 0 ? 1 : x < 0 ? -1 : x; }
    public static int round(float x) { return (int) floor(x + 0.5); }

    public static long round(double x) {
        double below = floor(x);
        return (long) (x - below >= 0.5 ? below + 1 : below);
    }

    public static int floorDiv(int a, int b) { return (int) floorDiv((long) a, (long) b); }
    public static long floorDiv(long a, int b) { return floorDiv(a, (long) b); }
    public static long floorDiv(long a, long b) { return a % b != 0 && (a ^ b) < 0 ? a / b - 1 : a / b; }
    public static int floorMod(int a, int b) { return a - floorDiv(a, b) * b; }
    public static int floorMod(long a, int b) { return (int) floorMod(a, (long) b); }
    public static long floorMod(long a, long b) { return a - floorDiv(a, b) * b; }
    public static int addExact(int a, int b) { return toIntExact((long) a + b); }
    public static int subtractExact(int a, int b) { return toIntExact((long) a - b); }
    public static int multiplyExact(int a, int b) { return toIntExact((long) a * b); }
    public static long addExact(long a, long b) { return exact(a + b, b < 0 == a + b < a); }
    public static long subtractExact(long a, long b) { return exact(a - b, b > 0 == a - b < a); }
    public static long multiplyExact(long a, int b) { return multiplyExact(a, (long) b); }

    public static long multiplyExact(long a, long b) {
        return exact(a * b, b == -1 ? a != Long.MIN_VALUE : b == 0 || a * b / b == a);
    }

    public static int toIntExact(long x) {
        if ((int) x != x) throw new ArithmeticException("integer overflow");
        return (int) x;
    }

    private static long exact(long result, boolean fits) {
        if (!fits) throw new ArithmeticException("long overflow");
        return result;
    }
}
