import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/** Strings, builders, numbers as text, formatting and Math. */
public class Texts {
    static void strings(String text) {
        Show.line("search", text.indexOf('o'), text.indexOf("o", 7), text.lastIndexOf('o'), text.indexOf("", 99),
                text.contains("lo,"), text.endsWith(" "), text.hashCode(), text.compareTo(" Help"));
        Show.line("derive", text.trim().toUpperCase(), text.strip().toLowerCase(), text.substring(3, 6),
                text.replace('l', 'L'), "aaa".replace("aa", "b"), "ab".replace("", "-"), "ab".repeat(2));
        for (String[] parts : List.of(",a,,b,,".split(","), ",a,,".split(",", -1), "a.b.c".split("\\.", 2),
                text.split("\\s+"), "abc".split(""), "".split(","))) {
            Show.line("split", parts.length, String.join("|", parts));
        }
        byte[] bytes = "a\u00e9\u20ac\ud83d\ude00".getBytes(StandardCharsets.UTF_8);
        Show.line("UTF-8", Arrays.toString(bytes), new String(bytes, StandardCharsets.UTF_8).codePointAt(3));
        Show.thrown("charAt", () -> text.charAt(99));
        Show.thrown("substring", () -> text.substring(3, 2));
        StringBuilder builder = new StringBuilder("abc").append(1.5f).insert(1, 42).reverse().deleteCharAt(0);
        Show.line("builders", builder.replace(1, 3, "long text").delete(8, 99), new StringBuffer("x").append(1L).append('y'));
        Show.line("characters", Character.isLetter('\u00e9'), Character.isDigit('x'), Character.digit('F', 16), Character.toUpperCase('q'));
    }

    static void numbers() {
        Show.line("radix", Integer.toHexString(-2), Long.toOctalString(-1), Integer.toBinaryString(10), Long.toString(-255, 16));
        for (String text : List.of("-2147483648", "2147483648", "4294967296", "+7", "-", "", "1e3", ".5f", "1e", " 2 ", "NaN")) {
            Show.thrown("int " + text, () -> System.out.println(Integer.parseInt(text)));
            Show.thrown("unsigned " + text, () -> System.out.println(Integer.parseUnsignedInt(text)));
            Show.thrown("double " + text, () -> System.out.println(Double.parseDouble(text)));
        }
        Show.line("doubles", 1e7, 9_999_999.0, 0.001, 0.000_99, 100.0, 1.0 / 3, 2e23, Double.MAX_VALUE, Float.MIN_VALUE, 0.1f);
        Show.line("boxes", Integer.valueOf(127) == Integer.valueOf(127), Long.valueOf(1).equals(1), Double.hashCode(1.5),
                Double.compare(0.0, -0.0), Long.hashCode(-1L << 20), Integer.bitCount(-1), Long.numberOfTrailingZeros(8));
        Show.line("rounding", Math.round(-2.5), Math.round(0.49999999999999994), Math.round(2.5f), Math.rint(2.5),
                Math.floor(-0.5), Math.ceil(-0.5), Math.floorMod(-7, 3), Math.floorDiv(-7, 2));
        Show.line("functions", Math.sqrt(2), Math.pow(2, 10), Math.pow(1, Double.NaN), Math.pow(-1, Double.POSITIVE_INFINITY),
                Math.log10(1000), Math.log(0), Math.min(0.0, -0.0), Math.max(1, Double.NaN), Math.abs(-0.0));
        System.out.printf("%.9f %.9f %.9f %.9f %.9f%n", Math.sin(1), Math.cos(1), Math.tan(1), Math.atan2(1, 2), Math.exp(1));
        Show.thrown("overflow", () -> Math.multiplyExact(Long.MIN_VALUE, -1L));
    }

    public static void main(String[] args) {
        strings(" Hello, world ");
        numbers();
        System.out.printf("[%5d|%-5d|%05d|%+d|%x|%#X|%o|%%]%n", 42, 42, -42, 42L, (byte) -1, 255, 8);
        System.out.printf("[%s|%8.2s|%S|%b|%b|%c|%2$s]%n", null, "text", "up", null, 1, 'c');
        System.out.printf("[%f|%.0f|%.2f|%8.3f|%.1f|%e|%.2e]%n", 1.5, 2.5, 9.995, -0.0004, 0.05, 12_345.678, 9.999e-7);
    }
}
