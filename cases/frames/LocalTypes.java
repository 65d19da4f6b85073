import gate.Gate;
import gate.Named;
import gate.Stops;
import java.io.Serializable;

public class LocalTypes {
    private interface Shape {}

    private static class Polygon implements Shape {
        @Override
        public String toString() {
            return "polygon";
        }
    }

    private static final class Square extends Polygon {}

    public static void main(String[] args) {
        Gate.run(() -> {
            Stops.play("narrow", () -> narrow(false, (byte) 0, 'a', (short) 0));
            Stops.play("bits", () -> bits(1, 1, 1, 1));
            Stops.play("scopes", () -> scopes(1));
            Stops.play("null", () -> text("own", null));
            Stops.play("subtype", () -> text("own", new StringBuilder("built")));
            Stops.play("unfit", () -> text("own", new Named("no text")));
            Stops.play("inherited", () -> shape(null, new Square()));
            Stops.play("array", () -> rows(null, new String[][] {{"cell"}}));
            Stops.play("unfit-array", () -> rows(new String[][] {{"own"}}, new int[1][1]));
            Stops.play("array-as-interface", () -> serializable(null, new int[0]));
            Gate.scope("native", () -> new LocalTypes().readReceiver());
        });
    }

    private static String narrow(boolean z, byte b, char c, short s) {
        Stops.here(null);
        return z + " " + b + " " + (int) c + " " + s;
    }

    private static String bits(float zero, float nan, double wideZero, double wideNan) {
        Stops.here(null);
        return Integer.toHexString(Float.floatToRawIntBits(zero)) + " " + nan + " "
                + Long.toHexString(Double.doubleToRawLongBits(wideZero)) + " " + wideNan;
    }

    /** At the stop, `reused` has slot 1 and `wide` has 2 and 3. Slot 4 is out of scope and 5 unassigned. */
    private static String scopes(int argument) {
        {
            Object first = "first";
            int second = 2;
            int third = 3;
            int ended = 4;
            argument += first.hashCode() * 0 + second + third + ended;
        }
        int reused = 11;
        long wide = 1L << 40;
        Stops.here(null);
        int later = 5;
        int latest = 6;
        return argument + " " + reused + " " + wide + " " + (later + latest);
    }

    // The agent writes the gift to the first parameter of each of these.

    private static Object text(CharSequence variable, Object gift) {
        Stops.here(gift);
        return variable;
    }

    private static Object shape(Shape variable, Object gift) {
        Stops.here(gift);
        return variable;
    }

    private static Object rows(Comparable<?>[][] variable, Object gift) {
        Stops.here(gift);
        return variable[0][0];
    }

    private static Object serializable(Serializable variable, Object gift) {
        Stops.here(gift);
        return variable == gift ? "the gift" : variable;
    }

    private native void readReceiver();
}
