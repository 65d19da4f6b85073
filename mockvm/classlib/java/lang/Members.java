package java.lang;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;

/** The searches behind the reflective methods of Class. An empty array names the kind of member wanted. */
final class Members {
    private Members() {}

    static <M extends Member> M[] declared(Class<?> type, M[] kind) { return declared(type, kind, 0).toArray(kind); }

    @SuppressWarnings("unchecked")
    private static <M extends Member> List<M> declared(Class<?> type, M[] kind, int modifiers) {
        List<M> found = new ArrayList<>();
        for (Object member : type.declaredMembers(kind.getClass().getComponentType(), modifiers)) found.add((M) member);
        return found;
    }

    /** The public members, inherited ones included. */
    static <M extends Member> M[] visible(Class<?> type, M[] kind) {
        List<M> found = declared(type, kind, Modifier.PUBLIC);
        if (!(kind instanceof Constructor<?>[])) {
            // A field of an interface hides one of the superclass, and a method of the superclass one of an interface.
            List<Class<?>> parents = new ArrayList<>(Arrays.asList(type.getInterfaces()));
            if (type.getSuperclass() != null) parents.add(kind instanceof Field[] ? parents.size() : 0, type.getSuperclass());
            for (Class<?> parent : parents) inherit(parent, kind, found);
        }
        return found.toArray(kind);
    }

    private static <M extends Member> void inherit(Class<?> parent, M[] kind, List<M> found) {
        for (M member : visible(parent, kind)) {
            boolean hidden = parent.isInterface() && member instanceof Method
                    && Modifier.isStatic(member.getModifiers());
            for (M known : found) hidden |= known.equals(member) || overrides(known, member);
            if (!hidden) found.add(member);
        }
    }

    private static boolean overrides(Member known, Member inherited) {
        return known instanceof Method a && inherited instanceof Method b
                && a.getName().equals(b.getName()) && a.getReturnType() == b.getReturnType()
                && Arrays.equals(a.getParameterTypes(), b.getParameterTypes());
    }

    static Field field(Field[] candidates, String name) throws NoSuchFieldException {
        Objects.requireNonNull(name);
        for (Field field : candidates) {
            if (name.equals(field.getName())) return field;
        }
        throw new NoSuchFieldException(name);
    }

    static <E extends Executable> E executable(Class<?> owner, E[] candidates, String name, Class<?>[] parameters)
            throws NoSuchMethodException {
        Objects.requireNonNull(name);
        Class<?>[] wanted = parameters == null ? new Class<?>[0] : parameters;
        E best = null;
        for (E candidate : candidates) {
            boolean named = candidate instanceof Constructor || name.equals(candidate.getName());
            if (named && Arrays.equals(wanted, candidate.getParameterTypes())
                    && (best == null || returnsNarrower(candidate, best))) {
                best = candidate;
            }
        }
        if (best != null) return best;
        StringJoiner signature = new StringJoiner(",", owner.getName() + "." + name + "(", ")");
        for (Class<?> type : wanted) signature.add(type == null ? "null" : type.getName());
        throw new NoSuchMethodException(signature.toString());
    }

    private static boolean returnsNarrower(Executable first, Executable second) {
        return first instanceof Method a && second instanceof Method b && a.getReturnType() != b.getReturnType()
                && b.getReturnType().isAssignableFrom(a.getReturnType());
    }
}
