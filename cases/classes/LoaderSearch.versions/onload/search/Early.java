package search;

/** Only in the folder that is added during OnLoad. */
public class Early {
    @Override
    public String toString() {
        return "onload";
    }
}
