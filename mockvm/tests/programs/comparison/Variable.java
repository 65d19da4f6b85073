package comparison;

/** The result of a step. If the step threw or was skipped, the value is null and its users are skipped. */
final class Variable {
    Object value;
    /** Whether it is a collection or a map whose order Java leaves open. */
    boolean unordered;
}
