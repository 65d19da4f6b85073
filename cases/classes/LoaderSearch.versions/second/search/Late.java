package search;

/** Only in the JAR file that is added last. */
public class Late {
    @Override
    public String toString() {
        return "second";
    }
}
