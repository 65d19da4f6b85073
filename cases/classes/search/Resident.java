package search;

/** Also in two of the segments that LoaderSearch adds. */
public class Resident {
    @Override
    public String toString() {
        return "class-path";
    }
}
