package jdk.internal.util;

public final class Utf8 {
    private static final char REPLACEMENT = '\ufffd';

    private Utf8() {}

    public static byte[] encode(char[] chars) {
        byte[] bytes = new byte[chars.length * 3];
        int size = 0;
        for (int i = 0; i < chars.length; i++) {
            int code = chars[i];
            if (code >= Character.MIN_SURROGATE && code <= Character.MAX_SURROGATE) {
                boolean paired = i + 1 < chars.length && Character.isSurrogatePair(chars[i], chars[i + 1]);
                code = paired ? Character.toCodePoint(chars[i], chars[++i]) : '?';
            }
            if (code < 0x80) {
                bytes[size++] = (byte) code;
                continue;
            }
            int tail = tailLength(code);
            bytes[size++] = (byte) (0xff80 >> tail | code >> 6 * tail);
            while (tail-- > 0) bytes[size++] = (byte) (0x80 | code >> 6 * tail & 0x3f);
        }
        byte[] exact = new byte[size];
        System.arraycopy(bytes, 0, exact, 0, size);
        return exact;
    }

    private static int tailLength(int code) { return code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3; }

    public static String decode(byte[] bytes, int offset, int length) {
        int end = offset + length;
        StringBuilder text = new StringBuilder(length);
        while (offset < end) {
            int lead = bytes[offset++] & 0xff;
            if (lead < 0xc2 || lead > 0xf4) {
                text.append(lead < 0x80 ? (char) lead : REPLACEMENT);
                continue;
            }
            int tail = lead < 0xe0 ? 1 : lead < 0xf0 ? 2 : 3;
            int code = lead & 0x3f >> tail;
            int missing = tail;
            for (; missing > 0 && offset < end && (bytes[offset] & 0xc0) == 0x80; missing--) {
                // A second byte that makes the code too small or too large is no part of this character.
                int start = (code << 6 | bytes[offset] & 0x3f) << 6 * (missing - 1);
                if (missing == tail && (tailLength(start) < tail || start > Character.MAX_CODE_POINT)) break;
                code = code << 6 | bytes[offset++] & 0x3f;
            }
            boolean valid = missing == 0 && (code < Character.MIN_SURROGATE || code > Character.MAX_SURROGATE);
            text.appendCodePoint(valid ? code : REPLACEMENT);
        }
        return text.toString();
    }
}
