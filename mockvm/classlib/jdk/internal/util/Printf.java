package jdk.internal.util;

import java.util.ArrayList;
import java.util.IllegalFormatConversionException;
import java.util.List;
import java.util.MissingFormatArgumentException;
import java.util.UnknownFormatConversionException;
import jdk.internal.vm.Lacking;

/** String.format for the conversions s, b, h, c, d, o, x, f, e, n and %. An object of this class is one specifier. */
public final class Printf {
    private static final String FLAGS = "-+ 0,#(<";

    private final String format;
    /** Where the specifier starts, and how far it has been read. */
    private final int start;
    private int position;
    // A number that the specifier leaves out is -1.
    private int index;
    private final String flags;
    private final int width;
    private final int precision;
    private final char letter;

    /** Reads all the specifiers first, since a fault in any of them comes before a fault in an argument. */
    public static String format(String format, Object[] arguments) {
        List<Printf> specifiers = new ArrayList<>();
        for (int next = format.indexOf('%'); next >= 0; next = format.indexOf('%', specifiers.getLast().position)) {
            specifiers.add(new Printf(format, next));
        }
        StringBuilder text = new StringBuilder();
        int copied = 0;
        int nextIndex = 0;
        int lastIndex = -1;
        for (Printf specifier : specifiers) {
            text.append(format, copied, specifier.start);
            copied = specifier.position;
            if (specifier.letter == 'n' || specifier.letter == '%') {
                text.append(specifier.pad(specifier.letter == 'n' ? "\n" : "%"));
                continue;
            }
            if (!specifier.has('<')) lastIndex = specifier.index > 0 ? specifier.index - 1 : nextIndex++;
            if (lastIndex < 0 || arguments != null && lastIndex >= arguments.length) throw new MissingFormatArgumentException(specifier.text());
            text.append(specifier.expand(arguments == null ? null : arguments[lastIndex]));
        }
        return text.append(format, copied, format.length()).toString();
    }

    private Printf(String format, int start) {
        this.format = format;
        this.start = start;
        position = start + 1;
        index = readNumber();
        if (index < 0 || !accept('$')) {
            position = start + 1;
            index = -1;
        }
        int flagsStart = position;
        while (position < format.length() && FLAGS.indexOf(format.charAt(position)) >= 0) position++;
        flags = format.substring(flagsStart, position);
        width = readNumber();
        boolean hasPrecision = accept('.');
        precision = hasPrecision ? readNumber() : -1;
        if (position == format.length() || hasPrecision && precision < 0) {
            throw new UnknownFormatConversionException(start + 1 < format.length() ? format.substring(start + 1, start + 2) : "%");
        }
        letter = format.charAt(position++);
        boolean isKnown = "sSbBhHcCdoxXfeEn%".indexOf(letter) >= 0;
        if (index == 0 || "gGaAtT".indexOf(letter) >= 0 || !hasFittingFlags(isKnown)) throw Lacking.feature("the format specifier " + text());
        if (!isKnown) throw new UnknownFormatConversionException(String.valueOf(letter));
    }

    /** A JDK has an exception class for each way of breaking these rules, and the library has none of them. */
    private boolean hasFittingFlags(boolean isKnown) {
        String allowed = !isKnown ? FLAGS : is("df") ? "-+ 0,(<" : is("eE") ? "-+ 0(<" : is("oxX") ? "-0#<" : is("%") ? "-" : is("n") ? "" : "-<";
        for (int i = 0; i < flags.length(); i++) {
            if (allowed.indexOf(flags.charAt(i)) < 0 || flags.indexOf(flags.charAt(i)) < i) return false;
        }
        boolean clashes = has('+') && has(' ') || has('-') && has('0') || (has('-') || has('0')) && width < 0;
        return !isKnown || !(clashes || precision >= 0 && is("cCdoxXn%") || width >= 0 && is("n"));
    }

    private int readNumber() {
        int first = position;
        position = Decimal.skipDigits(format, first);
        if (position - first > 9) throw Lacking.feature("format specifiers with numbers of ten digits");
        return position == first ? -1 : Integer.parseInt(format.substring(first, position));
    }

    private boolean accept(char c) {
        boolean found = position < format.length() && format.charAt(position) == c;
        if (found) position++;
        return found;
    }

    private String text() { return format.substring(start, position); }
    private boolean has(char flag) { return flags.indexOf(flag) >= 0; }
    private boolean is(String letters) { return letters.indexOf(letter) >= 0; }

    private String expand(Object argument) {
        String field = convert(Character.toLowerCase(letter), argument);
        return pad(Character.isUpperCase(letter) ? field.toUpperCase() : field);
    }

    private String convert(char conversion, Object argument) {
        if (conversion == 'b') return clip(String.valueOf(argument instanceof Boolean ? argument : argument != null));
        if (conversion == 's' || argument == null) return clip(String.valueOf(String.valueOf(argument)));
        if (conversion == 'h') return clip(Integer.toHexString(argument.hashCode()));
        if (conversion == 'c' && argument instanceof Character) return argument.toString();
        int bits = argument instanceof Long ? 64 : argument instanceof Integer ? 32
                : argument instanceof Short ? 16 : argument instanceof Byte ? 8 : 0;
        if (bits > 0 && (is("doxX") || conversion == 'c' && bits < 64)) return integer(conversion, ((Number) argument).longValue(), bits);
        if ((argument instanceof Double || argument instanceof Float) && is("feE")) {
            return floating(conversion, ((Number) argument).doubleValue());
        }
        throw new IllegalFormatConversionException(conversion, argument.getClass());
    }

    private String integer(char conversion, long value, int bits) {
        if (conversion == 'c' && (value < 0 || value > Character.MAX_CODE_POINT)) throw Lacking.feature("IllegalFormatCodePointException");
        if (conversion == 'c') return Character.toString((int) value);
        if (conversion == 'd') return zeroPad(sign(value < 0), group(Long.toString(value).substring(value < 0 ? 1 : 0)));
        long unsigned = value & -1L >>> 64 - bits;
        if (conversion == 'o') return zeroPad(has('#') ? "0" : "", Long.toOctalString(unsigned));
        return zeroPad(has('#') ? "0x" : "", Long.toHexString(unsigned));
    }

    private String floating(char conversion, double value) {
        if (value != value) return "NaN";
        String sign = sign(Decimal.isNegative(value));
        if (Double.isInfinite(value)) return sign + "Infinity" + closing(sign);
        Decimal number = new Decimal(Math.abs(value), false);
        int places = precision < 0 ? 6 : precision;
        if (conversion == 'f') return zeroPad(sign, group(number.fixed(places)));
        String mantissa = number.mantissa(places);
        int exponent = Math.abs(number.exponent());
        return zeroPad(sign, mantissa + (number.exponent() < 0 ? "e-" : "e+") + (exponent < 10 ? "0" : "") + exponent);
    }

    private String group(String number) {
        if (!has(',')) return number;
        StringBuilder text = new StringBuilder(number);
        for (int i = Decimal.skipDigits(number, 0) - 3; i > 0; i -= 3) text.insert(i, ',');
        return text.toString();
    }

    private String sign(boolean negative) { return negative ? has('(') ? "(" : "-" : has('+') ? "+" : has(' ') ? " " : ""; }
    private String closing(String sign) { return sign.equals("(") ? ")" : ""; }
    private String clip(String text) { return precision < 0 ? text : text.substring(0, Math.min(precision, text.length())); }
    private String filler(String unit, int used) { return unit.repeat(Math.max(0, width - used)); }
    private String pad(String text) { return has('-') ? text + filler(" ", text.length()) : filler(" ", text.length()) + text; }

    private String zeroPad(String prefix, String digits) {
        String rest = digits + closing(prefix);
        return prefix + (has('0') ? filler("0", prefix.length() + rest.length()) : "") + rest;
    }
}
