package jdk.internal.util;

import jdk.internal.vm.Lacking;
import jdk.internal.vm.VM;

/** A non-negative decimal number, 0.digits times ten to the power of point, for printing floating-point values. */
public final class Decimal {
    /** Has no trailing zeros, so zero is empty. */
    private String digits = "";
    private int point = 1;

    Decimal(double magnitude, boolean isFloat) {
        if (magnitude == 0) return;
        String text = VM.shortestDecimal(magnitude, isFloat);
        int e = text.indexOf('e');
        point = Integer.parseInt(text.substring(e + 1)) + 1;
        digits = withoutTrailing('0', text.charAt(0) + text.substring(2, e));
    }

    private static String withoutTrailing(char c, String text) {
        int end = text.length();
        while (end > 0 && text.charAt(end - 1) == c) end--;
        return text.substring(0, end);
    }

    /** Rounds half up. */
    private void keep(int count) {
        if (count >= digits.length()) return;
        if (count < 0 || digits.charAt(count) < '5') {
            digits = digits.substring(0, Math.max(count, 0));
            return;
        }
        String kept = withoutTrailing('9', digits.substring(0, count));
        int last = kept.length() - 1;
        if (last < 0) point++;
        digits = last < 0 ? "1" : kept.substring(0, last) + (char) (kept.charAt(last) + 1);
    }

    private String digits(int from, int to) {
        StringBuilder text = new StringBuilder();
        for (int i = from; i < to; i++) text.append(i >= 0 && i < digits.length() ? digits.charAt(i) : '0');
        return text.toString();
    }

    private String fraction(int from, int places) { return places == 0 ? "" : "." + digits(from, from + places); }

    String fixed(int places) {
        keep(point + places);
        return (point > 0 ? digits(0, point) : "0") + fraction(point, places);
    }

    String mantissa(int places) {
        keep(1 + places);
        return digits(0, 1) + fraction(1, places);
    }

    int exponent() { return point - 1; }

    static boolean isNegative(double value) { return Double.compare(value, 0.0) < 0; }

    /** The text of Double.toString and Float.toString. */
    public static String toString(double value, boolean isFloat) {
        if (value != value) return "NaN";
        String sign = isNegative(value) ? "-" : "";
        if (Double.isInfinite(value)) return sign + "Infinity";
        Decimal number = new Decimal(Math.abs(value), isFloat);
        int count = number.digits.length();
        if (number.exponent() >= -3 && number.exponent() < 7) return sign + number.fixed(Math.max(1, count - number.point));
        return sign + number.mantissa(Math.max(1, count - 1)) + "E" + number.exponent();
    }

    /** Reads what Double.parseDouble does, but for hexadecimal notation. */
    public static double parse(String input, boolean isFloat) {
        String text = input.trim();
        if (text.isEmpty()) throw new NumberFormatException("empty String");
        int start = skipOne(text, 0, "+-");
        String unsigned = text.substring(start);
        if (unsigned.equals("NaN")) return Double.NaN;
        if (unsigned.equals("Infinity")) return text.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
        if (unsigned.startsWith("0x") || unsigned.startsWith("0X")) throw Lacking.feature("hexadecimal floating-point numbers");
        int wholeEnd = skipDigits(text, start);
        int fractionStart = skipOne(text, wholeEnd, ".");
        int end = skipDigits(text, fractionStart);
        boolean valid = wholeEnd > start || end > fractionStart;
        if (skipOne(text, end, "eE") > end) {
            int exponentStart = skipOne(text, end + 1, "+-");
            end = skipDigits(text, exponentStart);
            valid &= end > exponentStart;
        }
        if (!valid || skipOne(text, end, "fFdD") != text.length()) {
            throw new NumberFormatException("For input string: \"" + text + "\"");
        }
        return VM.parseDecimal(text.substring(0, end), isFloat);
    }

    private static int skipOne(String text, int index, String choices) {
        return index < text.length() && choices.indexOf(text.charAt(index)) >= 0 ? index + 1 : index;
    }

    static int skipDigits(String text, int index) {
        while (index < text.length() && text.charAt(index) >= '0' && text.charAt(index) <= '9') index++;
        return index;
    }
}
