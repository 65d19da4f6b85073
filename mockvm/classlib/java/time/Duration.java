package java.time;

import java.io.Serializable;
import java.time.temporal.Temporal;

@SuppressWarnings("serial")
public final class Duration implements Comparable<Duration>, Serializable {
    public static final Duration ZERO = new Duration(0, 0);

    private static final long NANOS_PER_SECOND = 1_000_000_000;
    private static final long NANOS_PER_MILLI = 1_000_000;

    private final long seconds;
    private final int nanos;

    private Duration(long seconds, long nanos) {
        this.seconds = Math.addExact(seconds, Math.floorDiv(nanos, NANOS_PER_SECOND));
        this.nanos = (int) Math.floorMod(nanos, NANOS_PER_SECOND);
    }

    public static Duration ofNanos(long nanos) { return new Duration(0, nanos); }
    public static Duration ofMillis(long millis) { return new Duration(millis / 1000, millis % 1000 * NANOS_PER_MILLI); }
    public static Duration ofSeconds(long seconds) { return new Duration(seconds, 0); }
    public static Duration ofMinutes(long minutes) { return ofSeconds(Math.multiplyExact(minutes, 60)); }
    public static Duration ofHours(long hours) { return ofMinutes(Math.multiplyExact(hours, 60)); }
    public static Duration ofDays(long days) { return ofHours(Math.multiplyExact(days, 24)); }
    public static Duration between(Temporal start, Temporal end) { return ((Instant) end).sinceEpoch.minus(((Instant) start).sinceEpoch); }

    public long getSeconds() { return seconds; }
    public int getNano() { return nanos; }
    public long toSeconds() { return seconds; }
    public long toMinutes() { return seconds / 60; }
    public long toMillis() { return in(NANOS_PER_MILLI); }
    public long toNanos() { return in(1); }
    public boolean isNegative() { return seconds < 0; }
    public boolean isZero() { return seconds == 0 && nanos == 0; }
    public Duration plus(Duration other) { return new Duration(Math.addExact(seconds, other.seconds), nanos + other.nanos); }
    public Duration plusSeconds(long amount) { return plus(ofSeconds(amount)); }
    public Duration plusMillis(long amount) { return plus(ofMillis(amount)); }
    public Duration minus(Duration other) { return new Duration(Math.subtractExact(seconds, other.seconds), nanos - other.nanos); }
    public int compareTo(Duration other) { return seconds != other.seconds ? Long.compare(seconds, other.seconds) : nanos - other.nanos; }
    public boolean equals(Object other) { return other instanceof Duration duration && compareTo(duration) == 0; }
    public int hashCode() { return Long.hashCode(seconds) * 31 + nanos; }

    /** As in PT-1H-2.5S, where each part has the sign. */
    public String toString() {
        if (isZero()) return "PT0S";
        String sign = isNegative() ? "-" : "";
        int borrow = isNegative() && nanos > 0 ? 1 : 0;
        long fraction = borrow == 0 ? nanos : NANOS_PER_SECOND - nanos;
        long hours = Math.abs((seconds + borrow) / 3600);
        long minutes = Math.abs((seconds + borrow) / 60 % 60);
        long secondsLeft = Math.abs((seconds + borrow) % 60);
        StringBuilder text = new StringBuilder("PT");
        if (hours != 0) text.append(sign).append(hours).append('H');
        if (minutes != 0) text.append(sign).append(minutes).append('M');
        if (secondsLeft == 0 && fraction == 0) return text.toString();
        text.append(sign).append(secondsLeft);
        if (fraction != 0) text.append('.');
        for (long rest = fraction * 10; rest != 0; rest = rest % NANOS_PER_SECOND * 10) text.append(rest / NANOS_PER_SECOND);
        return text.append('S').toString();
    }

    /** Truncates towards zero. */
    private long in(long unitNanos) {
        long borrow = isNegative() ? 1 : 0;
        long whole = Math.multiplyExact(seconds + borrow, NANOS_PER_SECOND / unitNanos);
        return Math.addExact(whole, (nanos - borrow * NANOS_PER_SECOND) / unitNanos);
    }
}
