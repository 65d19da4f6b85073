package gate;

/** A small graph of objects for the heap functions. The comments give the fields' indices. */
public final class Graph {
    interface Marker {
        int MARK = 7; // 0
    }

    interface Shape extends Marker {
        Object OUTLINE = new Object(); // 1
    }

    static class Base implements Marker {
        static Object common = new Object(); // 1; 2 in a Node
        int weight = 0x12345678; // 2; 3 in a Node
        Object inherited; // 3; 4 in a Node
    }

    static final class Node extends Base implements Shape {
        static Object shared = new Object(); // 5
        static long total = 0x1122334455667788L; // 6
        Object nothing; // 7
        Object left; // 8
        Object right; // 9
        Object self; // 10

        static String constant() {
            return "a constant of Node";
        }
    }

    static final class Values {
        boolean z = true;
        byte b = -17;
        char c = '\ufffe';
        short s = -1234;
        int i = -0x12345678;
        long j = -0x1122334455667788L;
        float f = -2.5f;
        double d = -8589934592.125;
    }

    /** Keeps every object alive, also the one that the root does not reach. */
    private static Object[] kept;

    private Graph() {}

    /** Labels and their objects, in turn. */
    public static Object[] build() {
        Node root = new Node();
        Base leaf = new Base();
        Object text = new String(new char[] {'a', 0, '\u20ac', '\ud83d', '\ude00'});
        Object longs = new long[] {1, -0x1122334455667788L, Long.MAX_VALUE};
        Object bytes = new byte[] {-1, 0, 127};
        Object values = new Values();
        Object array = new Object[] {leaf, null, longs, values, bytes};
        root.inherited = text;
        root.left = leaf;
        root.right = array;
        root.self = root;
        leaf.inherited = new Object();
        kept = new Object[] {
            "root", root, "leaf", leaf, "deep", leaf.inherited, "text", text, "array", array,
            "longs", longs, "bytes", bytes, "values", values, "outsider", new Base(),
            "common", Base.common, "shared", Node.shared, "outline", Shape.OUTLINE,
            "constant", Node.constant(), "loader", Node.class.getClassLoader(),
            "Node", Node.class, "Base", Base.class, "Shape", Shape.class, "Marker", Marker.class,
        };
        return kept;
    }
}
