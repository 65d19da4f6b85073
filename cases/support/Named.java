package gate;

/** An object that a transcript can name: object_name prints its label. */
public final class Named {
    private final String label;

    public Named(String label) {
        this.label = label;
    }

    @Override
    public String toString() {
        return label;
    }
}
