package java.time.temporal;

/** Duration.between names it. Instant is the only one. */
public interface Temporal {}
