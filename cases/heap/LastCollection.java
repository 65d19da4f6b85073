import gate.Gate;

public class LastCollection {
    public static void main(String[] args) {
        Gate.run(LastCollection::collectAtDeath);
    }

    private static native void collectAtDeath();
}
