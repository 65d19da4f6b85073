import gate.Gate;
import gate.Graph;

public class OldHeapWalks {
    private static native void walk(Object[] graph);

    public static void main(String[] args) {
        Gate.run(() -> walk(Graph.build()));
    }
}
