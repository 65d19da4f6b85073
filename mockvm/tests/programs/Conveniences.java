import java.io.ByteArrayOutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Writers, locales, settings in properties, bits, and draws from a range. */
public class Conveniences {
    static void texts() {
        Show.line("locales", String.format(Locale.ROOT, "%,.2f", 1234.5), "Title".toUpperCase(Locale.ENGLISH), "Title".toLowerCase(Locale.US));
        System.out.printf(Locale.getDefault(), "%s%n", Locale.US).format(Locale.ROOT, "[%s]%n", Locale.ROOT);
        String text = "Hello";
        Show.line("regions", text.regionMatches(1, "yell", 1, 3), text.regionMatches(1, "YELL", 1, 3), text.regionMatches(true, 1, "YELL", 1, 3),
                text.regionMatches(3, "low", 0, 3), text.regionMatches(-1, "H", 0, 1), text.regionMatches(5, "", 0, -1));
        StringBuilder builder = new StringBuilder("|").insert(0, 1.5).insert(0, 0.1f).insert(1, true).insert(0, new char[] {'a'});
        Show.line("builder", builder.insert(2, (CharSequence) text), builder.compareTo(new StringBuilder("b")));
        StringBuffer buffer = new StringBuffer("abab").insert(1, 'x').insert(0, 7).insert(0, List.of()).replace(1, 2, "--");
        buffer.setCharAt(0, '(');
        Show.line("buffer", buffer, buffer.lastIndexOf("ab"), buffer.substring(2), buffer.substring(1, 3));
    }

    static void writers() {
        StringWriter collected = new StringWriter();
        try (PrintWriter writer = new PrintWriter(collected.append("start").append(' '))) {
            writer.printf("%03d", 7).append('c').append(null).print(1.5f);
            writer.println(new char[] {'x', 'y'});
            writer.write('!');
            Throwable thrown = new IllegalStateException("traced");
            thrown.setStackTrace(new StackTraceElement[] {new StackTraceElement("Class", "method", "File.java", 3)});
            thrown.printStackTrace(writer);
        }
        Show.line("writer", collected, collected.getBuffer().length());
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        PrintWriter encoder = new PrintWriter(bytes, true);
        encoder.println(1L << 40);
        Show.line("encoded", bytes.size(), encoder.checkError());
    }

    static void numbers() {
        for (String text : List.of("12", "-0x80000000", "0X80000000", "#fF", "017", "0", "+5", "08", "0x-1", "--1", "")) {
            System.setProperty("setting", text);
            Show.line("setting " + text, Integer.getInteger("setting"), Integer.getInteger("setting", -1), Long.getLong("setting", -1));
        }
        Show.line("unset", Integer.getInteger("unset"), Long.getLong("unset"), Integer.valueOf("z", 36), Long.valueOf("-11", 2));
        for (int bits : new int[] {0, 1, 12, -1, Integer.MIN_VALUE}) {
            Show.line("int bits", Integer.highestOneBit(bits), Integer.lowestOneBit(bits), Integer.rotateRight(bits, 3), Integer.compareUnsigned(bits, 12));
            Show.line("long bits", Long.highestOneBit(bits), Long.lowestOneBit(bits), Long.rotateRight(bits, 3), Long.compareUnsigned(bits, 12));
        }
        Show.line("floats", Double.max(1, 2), Double.min(0.0, -0.0), Float.sum(1, 2), Float.max(1, Float.NaN), Float.min(1, 2),
                Double.valueOf(1 / 0.0).isInfinite(), Float.valueOf(1).isInfinite());
        Show.line("duration", Duration.ofMinutes(1).plusSeconds(59).plusMillis(1000).toMinutes());
        Show.line("version", Runtime.version().feature() == Integer.getInteger("java.specification.version"));
    }

    static void draws() {
        SortedSet<Long> seen = new TreeSet<>();
        Random random = ThreadLocalRandom.current();
        for (int i = 0; i < 400; i++) {
            seen.add((long) random.nextInt(-3, 0));
            seen.add(random.nextLong(4));
            seen.add(10L + Long.signum(random.nextLong(Long.MIN_VALUE, Long.MAX_VALUE)));
        }
        Show.line("draws", seen);
        Show.thrown("empty range", () -> random.nextInt(1, 1));
    }

    public static void main(String[] args) {
        texts();
        writers();
        numbers();
        draws();
        Consumer<Object> print = System.out::println;
        for (Optional<String> maybe : List.of(Optional.of("word"), Optional.of(""), Optional.<String>empty())) {
            maybe.filter(Predicate.not(String::isEmpty)).flatMap(word -> Optional.of(word.length()))
                    .ifPresentOrElse(print.andThen(print), () -> print.accept("nothing"));
        }
    }
}
