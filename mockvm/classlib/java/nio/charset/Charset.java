package java.nio.charset;

import java.io.ByteArrayOutputStream;

/** One of the three in StandardCharsets. toBytes and toText are public only for String. */
public abstract class Charset {
    private final String name;
    private final int highestCode;

    Charset(String name, int highestCode) {
        this.name = name;
        this.highestCode = highestCode;
    }

    public static Charset defaultCharset() { return StandardCharsets.UTF_8; }
    public final String name() { return name; }
    public final String toString() { return name; }

    public final byte[] toBytes(String text) {
        if (this == StandardCharsets.UTF_8) return text.getBytes();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (int i = 0; i < text.length(); i += Character.charCount(text.codePointAt(i))) {
            bytes.write(text.charAt(i) <= highestCode ? text.charAt(i) : '?');
        }
        return bytes.toByteArray();
    }

    public final String toText(byte[] bytes) {
        if (this == StandardCharsets.UTF_8) return new String(bytes);
        StringBuilder text = new StringBuilder();
        for (byte b : bytes) text.append((b & 0xff) <= highestCode ? (char) (b & 0xff) : '\ufffd');
        return text.toString();
    }
}
