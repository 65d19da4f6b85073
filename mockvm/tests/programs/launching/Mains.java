/** The forms of a main method that Java 25 allows. */
public class Mains {
    static class Instance {
        void main(String[] args) { System.out.println("instance " + args[0]); }
        static void main() { System.out.println("outranked"); }
    }

    static class Bare {
        private final String text = "bare";

        void main() { System.out.println(text); }
    }

    static class StaticBare {
        static void main() { System.out.println("static bare"); }
    }

    /** By reflection, since these programs are compiled for Java 21. */
    static class Console {
        void main() throws ReflectiveOperationException {
            Class<?> console = Class.forName("java.lang.IO");
            console.getMethod("print", Object.class).invoke(null, 1);
            console.getMethod("println").invoke(null);
            console.getMethod("println", Object.class).invoke(null, 2);
        }
    }
}
