import gate.Gate;
import gate.Graph;

public class HeapWalks {
    private static native void walk(Object[] graph);

    public static void main(String[] args) {
        Gate.run(() -> walk(Graph.build()));
    }
}
