package java.time;

import java.time.temporal.Temporal;

/** For measuring spans of the virtual clock. There are no dates, so it has no text. */
public final class Instant implements Comparable<Instant>, Temporal {
    final Duration sinceEpoch;

    private Instant(Duration sinceEpoch) { this.sinceEpoch = sinceEpoch; }

    public static Instant now() { return ofEpochMilli(System.currentTimeMillis()); }
    public static Instant ofEpochMilli(long millis) { return new Instant(Duration.ofMillis(millis)); }

    public long toEpochMilli() { return sinceEpoch.toMillis(); }
    public Instant plusMillis(long amount) { return new Instant(sinceEpoch.plusMillis(amount)); }
    public Instant plusSeconds(long amount) { return new Instant(sinceEpoch.plusSeconds(amount)); }
    public boolean isBefore(Instant other) { return compareTo(other) < 0; }
    public boolean isAfter(Instant other) { return compareTo(other) > 0; }
    public int compareTo(Instant other) { return sinceEpoch.compareTo(other.sinceEpoch); }
    public boolean equals(Object other) { return other instanceof Instant instant && compareTo(instant) == 0; }
    public int hashCode() { return sinceEpoch.hashCode(); }
}
