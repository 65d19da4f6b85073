package java.util.concurrent;

import java.time.Duration;

public enum TimeUnit {
    NANOSECONDS(1L),
    MICROSECONDS(1_000L),
    MILLISECONDS(1_000_000L),
    SECONDS(1_000_000_000L),
    MINUTES(60_000_000_000L),
    HOURS(3_600_000_000_000L),
    DAYS(86_400_000_000_000L);

    private final long nanos;

    TimeUnit(long nanos) { this.nanos = nanos; }

    public long convert(long amount, TimeUnit source) {
        if (source.nanos <= nanos) return amount / (nanos / source.nanos);
        long factor = source.nanos / nanos;
        if (amount > Long.MAX_VALUE / factor) return Long.MAX_VALUE;
        return amount < Long.MIN_VALUE / factor ? Long.MIN_VALUE : amount * factor;
    }

    public long convert(Duration duration) {
        // With the same sign in both parts, each is cut off towards zero as their sum would be.
        int borrow = duration.isNegative() && duration.getNano() > 0 ? 1 : 0;
        long whole = convert(duration.getSeconds() + borrow, SECONDS);
        long sum = whole + (duration.getNano() - borrow * SECONDS.nanos) / nanos;
        boolean overflows = whole != 0 && (whole ^ sum) < 0;
        return !overflows ? sum : whole < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
    }

    public long toNanos(long amount) { return NANOSECONDS.convert(amount, this); }
    public long toMicros(long amount) { return MICROSECONDS.convert(amount, this); }
    public long toMillis(long amount) { return MILLISECONDS.convert(amount, this); }
    public long toSeconds(long amount) { return SECONDS.convert(amount, this); }
    public long toMinutes(long amount) { return MINUTES.convert(amount, this); }

    public void sleep(long amount) throws InterruptedException {
        if (amount > 0) Thread.sleep(toMillis(amount), (int) (toNanos(amount) % MILLISECONDS.nanos));
    }
}
