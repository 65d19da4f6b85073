/** Enums, records and pattern switches. */
public class Patterns {
    enum Colour {
        RED,
        GREEN { public String toString() { return "green"; } },
        BLUE
    }

    sealed interface Shape {}
    record Dot() implements Shape {}
    record Circle(double radius) implements Shape {}
    record Pair(Shape first, Shape second) implements Shape {}
    record Everything(boolean z, byte b, char c, short s, int i, long l, float f, double d, String text) {}
    record Faulty(int value) { public int value() { throw new IllegalStateException(); } }

    static String shape(Shape shape) {
        return switch (shape) {
            case Dot dot -> "dot";
            case Circle(double radius) when radius > 1 -> "large";
            case Circle circle -> "small";
            case Pair(Dot first, Circle(var radius)) -> "dot and " + radius;
            case Pair(Shape first, Shape second) -> shape(first) + "," + shape(second);
        };
    }

    static String kind(Object value) {
        return switch (value) {
            case null -> "null";
            case Integer i when i < 0 -> "negative";
            case Number n -> "number";
            case int[] array -> "array of " + array.length;
            case CharSequence text -> "text";
            default -> "other";
        };
    }

    static void constantLabels(String text, Integer number, Character letter, Colour colour) {
        Show.line("labels",
                switch (text) { case "a" -> 1; case String s when s.isEmpty() -> 2; case String s -> 3; },
                switch (number) { case 1 -> 1; case Integer i when i > 5 -> 2; default -> 3; },
                switch (letter) { case 'a' -> 1; case Character c when c > 'x' -> 2; default -> 3; },
                switch (colour) { case RED -> 1; case Colour c when c.ordinal() == 1 -> 2; case Colour c -> 3; });
    }

    static boolean isPositive(Object faulty) { return faulty instanceof Faulty(int value) && value > 0; }
    static Everything everything(double d) { return new Everything(true, (byte) 1, 'c', (short) 2, 3, 4, 5, d, null); }

    public static void main(String[] args) {
        for (Colour colour : Colour.values()) {
            Show.line("enum", colour, colour.name(), colour.compareTo(Colour.GREEN), colour.getDeclaringClass(),
                    Colour.valueOf(colour.name()) == colour, switch (colour) { case RED -> "warm"; case GREEN, BLUE -> "cool"; });
        }
        Show.thrown("unknown constant", () -> Colour.valueOf("PINK"));
        Show.line("records", everything(6), new Pair(new Dot(), new Circle(2)));
        Show.line("equality", everything(Double.NaN).equals(everything(Double.NaN)), everything(0.0).equals(everything(-0.0)),
                new Dot().equals(null), new Dot().equals(new Circle(1)), everything(1).hashCode() == everything(1).hashCode());
        Show.line("shapes", shape(new Pair(new Dot(), new Circle(1))), shape(new Pair(new Circle(2), new Circle(0))));
        Show.thrown("null selector", () -> shape(null));
        Show.thrown("null component", () -> shape(new Pair(null, null)));
        Show.thrown("failing accessor", () -> isPositive(new Faulty(1)));
        Show.line("kinds", kind(null), kind(-1), kind(1), kind(2.5), kind(new int[3]), kind("s"), kind(Colour.RED));
        constantLabels("a", 1, 'a', Colour.RED);
        constantLabels("", 9, 'z', Colour.GREEN);
        constantLabels("b", 2, 'b', Colour.BLUE);
    }
}
