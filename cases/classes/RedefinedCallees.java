// Needs Java 11.
import classfiles.Replacer;
import gate.Gate;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * A supertype is replaced alone. Its callers, its subtypes and their instances stay as they are, and have made each
 * call before, so that whatever the VM caches for a call must be renewed. An "edition" is a version of the
 * supertype, whose number each of its methods returns.
 */
public class RedefinedCallees {
    public interface Face {
        default String inherited() {
            return "edition-0";
        }

        default String overridden() {
            return "edition-0";
        }

        default String throughPrivate() {
            return hidden();
        }

        private String hidden() {
            return "edition-0";
        }

        static String shared() {
            return "edition-0";
        }

        static Supplier<String> lambda() {
            return () -> "edition-0";
        }
    }

    public interface SubFace extends Face {}

    static class Implementer implements Face {
        @Override
        public String overridden() {
            return Face.super.overridden();
        }
    }

    static final class ImplementerHeir extends Implementer {}

    static final class SubImplementer implements SubFace {}

    public static class Base {
        final String built;

        Base() {
            built = "edition-0";
        }

        public String inherited() {
            return "edition-0";
        }

        String overridden() {
            return "edition-0";
        }

        final String fixed() {
            return "edition-0";
        }

        private String hidden() {
            return "edition-0";
        }

        static String shared() {
            return "edition-0";
        }
    }

    interface Unrelated {
        String inherited();
    }

    static class Heir extends Base {
        @Override
        String overridden() {
            return super.overridden();
        }
    }

    /** It implements an interface with a method that it inherits from a class that does not. */
    static final class SecondHeir extends Heir implements Unrelated {}

    private interface Call {
        Object make() throws ReflectiveOperationException;
    }

    private static final class Route {
        final String name;
        final Call call;

        Route(String name, Call call) {
            this.name = name;
            this.call = call;
        }
    }

    private static final String EDITION = "edition-";
    private static final int EARLIER_CALLS = 20;

    private static int edition;

    public static void main(String[] args) {
        Gate.run(() -> {
            for (Replacer replacer : Replacer.values()) {
                replacer.scope("interface", () -> play(replacer, Face.class, routesToInterface()));
                replacer.scope("class", () -> play(replacer, Base.class, routesToClass()));
            }
        });
    }

    private static List<Route> routesToInterface() throws ReflectiveOperationException {
        Implementer implementer = new Implementer();
        Face face = implementer;
        Face heir = new ImplementerHeir();
        SubFace subFace = new SubImplementer();
        Supplier<String> lambda = Face.lambda();
        List<Route> routes = routesByName(Face.class, implementer);
        routes.add(new Route("through-interface", () -> face.inherited()));
        routes.add(new Route("through-class", () -> implementer.inherited()));
        routes.add(new Route("through-subinterface", () -> subFace.inherited()));
        routes.add(new Route("subclass", () -> heir.inherited()));
        routes.add(new Route("super", () -> face.overridden()));
        routes.add(new Route("private", () -> face.throughPrivate()));
        routes.add(new Route("nestmate", () -> face.hidden()));
        routes.add(new Route("static", () -> Face.shared()));
        routes.add(new Route("method-reference", face::inherited));
        routes.add(new Route("lambda", lambda::get));
        return routes;
    }

    private static List<Route> routesToClass() throws ReflectiveOperationException {
        SecondHeir heir = new SecondHeir();
        Base base = heir;
        Unrelated unrelated = heir;
        List<Route> routes = routesByName(Base.class, heir);
        routes.add(new Route("through-interface", () -> unrelated.inherited()));
        routes.add(new Route("through-class", () -> base.inherited()));
        routes.add(new Route("subclass", () -> heir.inherited()));
        routes.add(new Route("super", () -> base.overridden()));
        routes.add(new Route("final", () -> heir.fixed()));
        routes.add(new Route("nestmate", () -> base.hidden()));
        routes.add(new Route("static", () -> SecondHeir.shared()));
        routes.add(new Route("method-reference", base::inherited));
        routes.add(new Route("constructor", () -> new SecondHeir().built));
        return routes;
    }

    /** The method is looked up before the replacement. */
    private static List<Route> routesByName(Class<?> type, Object receiver) throws ReflectiveOperationException {
        Method method = type.getMethod("inherited");
        lookUp(type);
        List<Route> routes = new ArrayList<>();
        routes.add(new Route("reflection", () -> method.invoke(receiver)));
        routes.add(new Route("jni", () -> callThroughJni(receiver)));
        return routes;
    }

    private static void play(Replacer replacer, Class<?> type, List<Route> routes) throws Exception {
        for (Route route : routes) {
            for (int i = 0; i < EARLIER_CALLS; i++) {
                route.call.make();
            }
        }
        if (!replacer.attempt("call", type, nextEdition(type))) {
            throw new IllegalStateException(replacer.function + " failed");
        }
        for (Route route : routes) {
            boolean isNew = route.call.make().equals(EDITION + edition);
            Gate.observe(route.name, isNew ? "the new code runs" : "the old code runs");
        }
    }

    private static byte[] nextEdition(Class<?> type) throws IOException {
        byte[] bytes;
        try (InputStream file = type.getClassLoader().getResourceAsStream(type.getName() + ".class")) {
            bytes = file.readAllBytes();
        }
        char[] chars = new char[bytes.length];
        for (int i = 0; i < bytes.length; i++) {
            chars[i] = (char) bytes[i];
        }
        bytes[new String(chars).indexOf(EDITION) + EDITION.length()] = (byte) ('0' + ++edition);
        return bytes;
    }

    private static native void lookUp(Class<?> type);

    private static native String callThroughJni(Object receiver);
}
