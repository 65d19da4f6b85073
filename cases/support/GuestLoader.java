package gate;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.ProtectionDomain;
import java.util.function.UnaryOperator;

/** Defines a copy of a fixture's class, so that a class can be loaded any number of times. */
public final class GuestLoader extends ClassLoader {
    /** Each copy leaves an instance of itself in {@link #arrived}, which takes no reflection. */
    public static final class Guest implements UnaryOperator<Object> {
        static {
            arrived = new Guest();
        }

        @Override
        public Object apply(Object cargo) {
            return cargo;
        }
    }

    /** The same under another name, for a callback that loads a class while a guest is being loaded. */
    public static final class Visitor implements UnaryOperator<Object> {
        static {
            arrived = new Visitor();
        }

        @Override
        public Object apply(Object cargo) {
            return cargo;
        }
    }

    public static volatile UnaryOperator<Object> arrived;

    private static final byte[] GUEST = classFile(Guest.class);
    private static final byte[] VISITOR = classFile(Visitor.class);

    /** The protection domain of the copies that this loader defines. */
    public final ProtectionDomain domain = new ProtectionDomain(null, null);

    public GuestLoader() {
        super(GuestLoader.class.getClassLoader());
    }

    public Class<?> copy(Class<?> original) {
        byte[] bytes = original == Guest.class ? GUEST : original == Visitor.class ? VISITOR : classFile(original);
        return defineClass(original.getName(), bytes, 0, bytes.length, domain);
    }

    public void sign(Class<?> copy, Object... signers) {
        setSigners(copy, signers);
    }

    public static UnaryOperator<Object> newGuest() throws ClassNotFoundException {
        return instanceOfCopy(Guest.class);
    }

    public static UnaryOperator<Object> newVisitor() throws ClassNotFoundException {
        return instanceOfCopy(Visitor.class);
    }

    private static UnaryOperator<Object> instanceOfCopy(Class<?> original) throws ClassNotFoundException {
        GuestLoader loader = new GuestLoader();
        Class<?> copy = loader.copy(original);
        Class.forName(copy.getName(), true, loader);
        if (arrived.getClass() != copy) {
            throw new IllegalStateException("the copy was not initialized");
        }
        return arrived;
    }

    private static byte[] classFile(Class<?> original) {
        String path = original.getName().replace('.', '/').concat(".class");
        try (InputStream file = original.getClassLoader().getResourceAsStream(path)) {
            return Library.readAll(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
