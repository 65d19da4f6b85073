package java.nio.charset;

import jdk.internal.util.Encoding;

public final class StandardCharsets {
    public static final Charset US_ASCII = new Encoding("US-ASCII", 0x7f);
    public static final Charset ISO_8859_1 = new Encoding("ISO-8859-1", 0xff);
    public static final Charset UTF_8 = new Encoding("UTF-8", Character.MAX_CODE_POINT);

    private StandardCharsets() {}
}
