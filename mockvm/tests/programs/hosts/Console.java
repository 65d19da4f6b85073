/** Prints through java.lang.IO, by reflection because that class is newer than the release that this is built for. */
public class Console {
    public static void main(String[] args) throws ReflectiveOperationException {
        Class<?> io = Class.forName("java.lang.IO");
        io.getMethod("print", Object.class).invoke(null, 1);
        io.getMethod("println").invoke(null);
        io.getMethod("println", Object.class).invoke(null, (Object) null);
    }
}
