package search;

/** In both JAR files. */
public class Twice {
    @Override
    public String toString() {
        return "first";
    }
}
