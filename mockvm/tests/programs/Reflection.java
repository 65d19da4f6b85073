import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** What classes say of themselves, and calls and field accesses through their members. */
public class Reflection {
    public interface Named { default String name() { return "default"; } }
    abstract static class Incomplete {}

    public static class Sample implements Named {
        public static String shared = "shared";
        private int count = 3;
        protected volatile long total;

        public Sample() {}
        private Sample(int count) { this.count = 10 / count; }

        public String name() { return "sample"; }
        private static double add(long a, double b) { return a + b; }
        synchronized void fail(String[] words) { throw new IllegalStateException(words[0]); }
    }

    static List<String> sorted(Object[] members) {
        List<String> texts = new ArrayList<>();
        for (Object member : members) texts.add(member.toString());
        Collections.sort(texts);
        return texts;
    }

    static void classes() throws Exception {
        class Local {}
        Class<?>[] types = {int.class, void.class, String[][].class, long[].class, Named.class, Sample.class,
            Local.class, Patterns.Colour.class, Patterns.Dot.class, Object.class};
        for (Class<?> type : types) {
            Show.line(type.toString(), type.getSimpleName(), type.getCanonicalName(), type.getPackageName(),
                    type.getSuperclass(), Arrays.toString(type.getInterfaces()), type.getComponentType(),
                    type.getDeclaringClass(), Modifier.toString(type.getModifiers()), type.getModule().getName());
            Show.line(" is", type.isPrimitive(), type.isEnum(), type.isRecord(), type.isLocalClass(),
                    Object.class.isAssignableFrom(type), type.isInstance(new Sample()), type.getClassLoader() == null);
        }
        Show.line("anonymous", new Object() {}.getClass().isAnonymousClass(), Reflection.class.desiredAssertionStatus());
        Show.line("by name", Class.forName("[[I"), Class.forName("[LReflection;"), Class.forName("java.lang.String"));
        for (String name : List.of("Absent", "java/lang/String", "int", "[LAbsent;")) {
            Show.thrown(name, () -> Class.forName(name));
        }
    }

    static void members() throws Exception {
        Class<Sample> type = Sample.class;
        Show.line("fields", sorted(type.getDeclaredFields()), sorted(type.getFields()));
        Show.line("methods", sorted(type.getDeclaredMethods()), type.getMethod("toString").getDeclaringClass());
        Show.line("constructors", sorted(type.getDeclaredConstructors()), type.getConstructors().length);
        Constructor<Sample> constructor = type.getDeclaredConstructor(int.class);
        Sample sample = constructor.newInstance(2);
        Field total = type.getDeclaredField("total");
        total.set(sample, 7);
        type.getField("shared").set(null, "changed");
        Show.line("values", type.getDeclaredField("count").getInt(sample), total.get(sample), Sample.shared);
        Method add = type.getDeclaredMethod("add", long.class, double.class);
        Method name = Named.class.getMethod("name");
        Show.line("calls", add.invoke(null, 'a', 0.5f), name.invoke(sample), name.invoke(new Named() {}, (Object[]) null));
        Show.line("identity", name.equals(Named.class.getMethod("name")), name.equals(type.getMethod("name")));
        try {
            type.getDeclaredMethod("fail", String[].class).invoke(sample, (Object) new String[] {"inner"});
        } catch (InvocationTargetException e) {
            Show.line("wrapped", e.getCause());
        }
        Show.thrown("failing constructor", () -> constructor.newInstance(0));
        Show.thrown("abstract class", () -> Incomplete.class.getDeclaredConstructor().newInstance());
        Show.thrown("too few arguments", () -> add.invoke(null, 1));
        Show.thrown("narrowing", () -> add.invoke(null, 1.0, 1.0));
        Show.thrown("null for a primitive", () -> add.invoke(null, null, 1.0));
        Show.thrown("null receiver", () -> name.invoke(null));
        Show.thrown("wrong receiver", () -> name.invoke("text"));
        Show.thrown("wrong value", () -> total.set(sample, "text"));
        Show.thrown("wrong holder", () -> total.get("text"));
        Show.thrown("private method", () -> type.getMethod("add", long.class, double.class));
        Show.thrown("absent field", () -> type.getDeclaredField("absent"));
    }

    public static void main(String[] args) throws Exception {
        classes();
        members();
        Object array = Array.newInstance(short.class, 2);
        Show.line("array", array.getClass(), Array.getLength(array), Array.get(array, 1));
        Show.thrown("negative length", () -> Array.newInstance(String.class, -1));
        Show.thrown("array of void", () -> Array.newInstance(void.class, 1));
        Show.thrown("not an array", () -> Array.getLength("text"));
    }
}
