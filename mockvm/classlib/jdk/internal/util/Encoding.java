package jdk.internal.util;

import java.io.ByteArrayOutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/** UTF-8, or a charset with one byte for each character up to some highest. */
public final class Encoding extends Charset {
    private final int highestCode;

    public Encoding(String name, int highestCode) {
        super(name, null);
        this.highestCode = highestCode;
    }

    public byte[] encode(String text) {
        if (this == StandardCharsets.UTF_8) return text.getBytes();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (int i = 0; i < text.length(); i += Character.charCount(text.codePointAt(i))) {
            bytes.write(text.charAt(i) <= highestCode ? text.charAt(i) : '?');
        }
        return bytes.toByteArray();
    }

    public String decode(byte[] bytes) {
        if (this == StandardCharsets.UTF_8) return new String(bytes);
        StringBuilder text = new StringBuilder();
        for (byte b : bytes) text.append((b & 0xff) <= highestCode ? (char) (b & 0xff) : '\ufffd');
        return text.toString();
    }
}
