package java.time;

import java.io.Serializable;
import java.time.temporal.Temporal;
import jdk.internal.vm.Lacking;

/** For measuring spans of the virtual clock. */
@SuppressWarnings("serial")
public final class Instant implements Comparable<Instant>, Temporal, Serializable {
    /** About a billion years, and a little less than a JDK allows. */
    private static final long MAX_SECONDS = 31_556_000_000_000_000L;
    private static final long YEAR_10000 = 253_402_300_800L;
    private static final int DAYS_BUT_FEBRUARY = 337;

    final Duration sinceEpoch;

    private Instant(Duration sinceEpoch) {
        if (sinceEpoch.getSeconds() > MAX_SECONDS || sinceEpoch.getSeconds() < -MAX_SECONDS) throw Lacking.feature("instants a billion years away");
        this.sinceEpoch = sinceEpoch;
    }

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

    /** As in 2024-02-29T12:00:00.250Z. An instant of this library is a whole number of milliseconds. */
    public String toString() {
        long seconds = sinceEpoch.getSeconds();
        if (seconds < 0 || seconds >= YEAR_10000) throw Lacking.feature("dates before 1970 or after 9999");
        int day = (int) (seconds / 86_400);
        int year = 1970;
        int month = 1;
        while (day >= DAYS_BUT_FEBRUARY + daysOf(year, 2)) day -= DAYS_BUT_FEBRUARY + daysOf(year++, 2);
        while (day >= daysOf(year, month)) day -= daysOf(year, month++);
        String fraction = sinceEpoch.getNano() == 0 ? "" : String.format(".%03d", sinceEpoch.getNano() / 1_000_000);
        return String.format("%d-%02d-%02dT%02d:%02d:%02d%sZ", year, month, day + 1, seconds / 3600 % 24, seconds / 60 % 60, seconds % 60, fraction);
    }

    private static int daysOf(int year, int month) {
        if (month == 2) return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) ? 29 : 28;
        return month == 4 || month == 6 || month == 9 || month == 11 ? 30 : 31;
    }
}
