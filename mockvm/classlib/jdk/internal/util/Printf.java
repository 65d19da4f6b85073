package jdk.internal.util;

import java.util.IllegalFormatException;

/** String.format for the conversions s, b, h, c, d, o, x, f, e, n and %, with the flags "-+ 0,#". */
public final class Printf {
    private final String format;
    private int position;
    // The specifier being expanded; a number that it leaves out is -1.
    private String flags;
    private int width;
    private int precision;

    private Printf(String format) { this.format = format; }

    public static String format(String format, Object[] arguments) { return new Printf(format).expand(arguments); }

    private String expand(Object[] arguments) {
        StringBuilder text = new StringBuilder();
        int nextArgument = 0;
        while (position < format.length()) {
            if (!accept('%')) {
                text.append(format.charAt(position++));
                continue;
            }
            int index = readSpecifier();
            char conversion = format.charAt(position++);
            if (conversion == 'n' || conversion == '%') {
                text.append(pad(conversion == 'n' ? "\n" : "%"));
                continue;
            }
            if (index < 0) index = nextArgument++;
            if (arguments != null && index >= arguments.length) throw refusal("too few arguments");
            String field = convert(Character.toLowerCase(conversion), arguments == null ? null : arguments[index]);
            text.append(pad(Character.isUpperCase(conversion) ? field.toUpperCase() : field));
        }
        return text.toString();
    }

    /** Reads up to the conversion, and returns the argument that the specifier names, or -1. */
    private int readSpecifier() {
        int start = position;
        int index = readNumber() - 1;
        if (!accept('$')) {
            position = start;
            index = -1;
        }
        start = position;
        while (position < format.length() && "-+ 0,#".indexOf(format.charAt(position)) >= 0) position++;
        flags = format.substring(start, position);
        width = readNumber();
        precision = accept('.') ? readNumber() : -1;
        if (position == format.length()) throw refusal("no conversion");
        return index;
    }

    private int readNumber() {
        int start = position;
        position = Decimal.skipDigits(format, start);
        return position == start ? -1 : Integer.parseInt(format.substring(start, position));
    }

    private boolean accept(char c) {
        boolean found = position < format.length() && format.charAt(position) == c;
        if (found) position++;
        return found;
    }

    private boolean has(char flag) { return flags.indexOf(flag) >= 0; }
    private IllegalFormatException refusal(String reason) { return new IllegalFormatException(reason + " in \"" + format + "\""); }

    private String convert(char conversion, Object argument) {
        if (conversion == 'b') return clip(String.valueOf(argument instanceof Boolean ? argument : argument != null));
        if (conversion == 's' || argument == null) return clip(String.valueOf(argument));
        if (conversion == 'h') return clip(Integer.toHexString(argument.hashCode()));
        if (conversion == 'c' && argument instanceof Character) return argument.toString();
        int bits = argument instanceof Long ? 64 : argument instanceof Integer ? 32
                : argument instanceof Short ? 16 : argument instanceof Byte ? 8 : 0;
        if (bits > 0 && "cdox".indexOf(conversion) >= 0) return integer(conversion, ((Number) argument).longValue(), bits);
        if ((argument instanceof Double || argument instanceof Float) && "fe".indexOf(conversion) >= 0) {
            return floating(conversion, ((Number) argument).doubleValue());
        }
        throw refusal("%" + conversion + " does not take a " + argument.getClass().getName());
    }

    private String integer(char conversion, long value, int bits) {
        if (conversion == 'c') return Character.toString((int) value);
        if (conversion == 'd') return zeroPad(sign(value < 0), group(Long.toString(value).substring(value < 0 ? 1 : 0)));
        long unsigned = value & -1L >>> 64 - bits;
        if (conversion == 'o') return zeroPad(has('#') ? "0" : "", Long.toOctalString(unsigned));
        return zeroPad(has('#') ? "0x" : "", Long.toHexString(unsigned));
    }

    private String floating(char conversion, double value) {
        if (value != value) return "NaN";
        String sign = sign(Decimal.isNegative(value));
        if (Double.isInfinite(value)) return sign + "Infinity";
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

    private String sign(boolean negative) { return negative ? "-" : has('+') ? "+" : has(' ') ? " " : ""; }
    private String clip(String text) { return precision < 0 ? text : text.substring(0, Math.min(precision, text.length())); }
    private String filler(String unit, int used) { return unit.repeat(Math.max(0, width - used)); }
    private String pad(String text) { return has('-') ? text + filler(" ", text.length()) : filler(" ", text.length()) + text; }

    private String zeroPad(String prefix, String digits) {
        return prefix + (has('0') ? filler("0", prefix.length() + digits.length()) : "") + digits;
    }
}
