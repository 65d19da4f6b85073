package jdk.internal.util;

import java.util.ArrayList;
import java.util.List;
import jdk.internal.vm.Lacking;

/**
 * The regular expressions that String's methods take: a row of terms, each of which is a character,
 * a dot, an escape or a class in brackets, with a greedy ?, * or + if need be. Any other is refused.
 */
public final class SimplePattern {
    /** Matches between `least` and `most` code points, which are within the ranges, or outside them if negated. */
    private static final class Term {
        /** The first and the last character of each range, in turn. */
        String ranges = "";
        boolean negated;
        int least = 1;
        int most = 1;

        boolean takes(int codePoint) {
            for (int i = 0; i < ranges.length(); i += 2) {
                if (codePoint >= ranges.charAt(i) && codePoint <= ranges.charAt(i + 1)) return !negated;
            }
            return negated;
        }
    }

    private final String regex;
    private final List<Term> terms = new ArrayList<>();
    private int position;

    public SimplePattern(String regex) {
        this.regex = regex;
        while (position < regex.length()) terms.add(readTerm());
    }

    private LinkageError refusal() { return Lacking.feature("regular expressions such as " + regex); }

    private boolean accept(char c) {
        boolean found = position < regex.length() && regex.charAt(position) == c;
        if (found) position++;
        return found;
    }

    private Term readTerm() {
        Term term = new Term();
        if (accept('.')) {
            term.negated = true;
            term.ranges = "\n\n\r\r\u0085\u0085\u2028\u2029";
        } else if (accept('[')) {
            term.negated = accept('^');
            do term.ranges += readRanges("[]&-", true); while (!accept(']'));
        } else {
            term.ranges = readRanges("{()*+?^$|", false);
        }
        if (accept('?')) term.least = 0;
        else if (accept('+')) term.most = Integer.MAX_VALUE;
        else if (accept('*')) {
            term.least = 0;
            term.most = Integer.MAX_VALUE;
        }
        return term;
    }

    private String readRanges(String refused, boolean inBrackets) {
        int shorthand = regex.startsWith("\\", position) && position + 1 < regex.length() ? "sdw".indexOf(regex.charAt(position + 1)) : -1;
        if (shorthand >= 0) {
            position += 2;
            return shorthand == 0 ? "\t\r  " : shorthand == 1 ? "09" : "09AZaz__";
        }
        char first = readCharacter(refused);
        char last = inBrackets && accept('-') ? readCharacter(refused) : first;
        if (last < first) throw refusal();
        return "" + first + last;
    }

    private char readCharacter(String refused) {
        boolean escaped = accept('\\');
        if (position == regex.length()) throw refusal();
        char c = regex.charAt(position++);
        if (escaped && "tnrf".indexOf(c) >= 0) return "\t\n\r\f".charAt("tnrf".indexOf(c));
        boolean isSurrogate = c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE;
        if (isSurrogate || (escaped ? c < 0x80 && Character.isLetterOrDigit(c) : refused.indexOf(c) >= 0)) throw refusal();
        return c;
    }

    /** The end of a match of the terms from that one on, or -1. It must reach the end of the text if `whole`. */
    private int match(String text, int start, int termIndex, boolean whole) {
        if (termIndex == terms.size()) return whole && start < text.length() ? -1 : start;
        Term term = terms.get(termIndex);
        int count = 0;
        int end = start;
        for (; count < term.most && end < text.length() && term.takes(text.codePointAt(end)); count++) {
            end += Character.charCount(text.codePointAt(end));
        }
        for (; count >= term.least; count--) {
            int found = match(text, end, termIndex + 1, whole);
            if (found >= 0) return found;
            end -= end - 2 >= start && Character.charCount(text.codePointAt(end - 2)) == 2 ? 2 : 1;
        }
        return -1;
    }

    /** The pieces of the text between its first `most` matches. */
    private List<String> pieces(String text, int most, boolean skipsEmptyAtStart) {
        List<String> pieces = new ArrayList<>();
        int start = 0;
        int index = 0;
        while (index <= text.length() && pieces.size() != most) {
            int end = match(text, index, 0, false);
            if (end > 0 || end == 0 && !skipsEmptyAtStart) {
                pieces.add(text.substring(start, index));
                start = end;
            }
            // A JDK tries a match in the middle of a surrogate pair for some patterns only.
            boolean splitsPair = end <= index && index < text.length() && Character.charCount(text.codePointAt(index)) == 2;
            if (splitsPair && match(text, index + 1, 0, false) >= 0) throw refusal();
            index = Math.max(end, index + 1);
        }
        pieces.add(text.substring(start));
        return pieces;
    }

    public boolean matches(String text) { return match(text, 0, 0, true) >= 0; }

    public String replaceAll(String text, String replacement) {
        List<String> pieces = pieces(text, -1, false);
        if (pieces.size() == 1) return text;
        if (replacement.contains("$") || replacement.contains("\\")) throw Lacking.feature("$ and \\ in a replacement");
        return String.join(replacement, pieces);
    }

    public String[] split(String text, int limit) {
        List<String> pieces = pieces(text, limit - 1, true);
        if (pieces.size() == 1) return new String[] {text};
        while (limit == 0 && !pieces.isEmpty() && pieces.getLast().isEmpty()) pieces.removeLast();
        return pieces.toArray(new String[0]);
    }
}
