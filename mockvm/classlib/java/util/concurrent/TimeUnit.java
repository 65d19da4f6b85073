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
        try {
            return convert(duration.toNanos(), NANOSECONDS);
        } catch (ArithmeticException e) {
            return convert(duration.getSeconds(), SECONDS);
        }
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
