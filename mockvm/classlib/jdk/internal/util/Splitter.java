package jdk.internal.util;

import java.util.ArrayList;
import java.util.List;

/** String.split without a regular-expression engine: the pattern is literal text, \s or \s+. */
public final class Splitter {
    /** Null when white space separates. */
    private final String literal;
    private final boolean takesRuns;

    public Splitter(String regex) {
        takesRuns = regex.equals("\\s+");
        literal = takesRuns || regex.equals("\\s") ? null : unescape(regex);
    }

    private static String unescape(String regex) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < regex.length(); i++) {
            boolean escaped = regex.charAt(i) == '\\' && i + 1 < regex.length();
            char c = regex.charAt(escaped ? ++i : i);
            if (escaped ? Character.isLetterOrDigit(c) : "\\.[{()*+?^$|".indexOf(c) >= 0) {
                throw new UnsupportedOperationException("the mock VM has no regular expressions: " + regex);
            }
            text.append(c);
        }
        return text.toString();
    }

    /** The end of a separator that begins at the index, or -1. */
    private int match(String text, int index) {
        if (literal != null) return text.startsWith(literal, index) ? index + literal.length() : -1;
        int end = index;
        while (end < text.length() && (takesRuns || end == index) && " \t\n\013\f\r".indexOf(text.charAt(end)) >= 0) end++;
        return end > index ? end : -1;
    }

    public String[] split(String text, int limit) {
        List<String> parts = new ArrayList<>();
        int start = 0;
        int index = 0;
        while (index <= text.length() && parts.size() + 1 != limit) {
            int end = match(text, index);
            if (end > 0) {
                parts.add(text.substring(start, index));
                start = end;
            }
            index = Math.max(end, index + 1);
        }
        if (parts.isEmpty()) return new String[] {text};
        parts.add(text.substring(start));
        while (limit == 0 && !parts.isEmpty() && parts.getLast().isEmpty()) parts.removeLast();
        return parts.toArray(new String[0]);
    }
}
