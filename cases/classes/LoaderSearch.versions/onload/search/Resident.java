package search;

/** Also on the class path. */
public class Resident {
    @Override
    public String toString() {
        return "onload";
    }
}
