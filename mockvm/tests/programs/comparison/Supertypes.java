package comparison;

import java.util.ArrayList;
import java.util.List;

/** Prints, for each class that is named, which of the others it is a subtype of. That decides instanceof and catch. */
public final class Supertypes {
    private Supertypes() {}

    public static void main(String[] names) throws ClassNotFoundException {
        List<Class<?>> types = new ArrayList<>();
        for (String name : names) types.add(Class.forName(name, false, Supertypes.class.getClassLoader()));
        for (Class<?> type : types) {
            StringBuilder line = new StringBuilder(type.getName()).append(type.isInterface() ? " interface:" : " class:");
            for (Class<?> other : types) {
                if (other != type && other.isAssignableFrom(type)) line.append(' ').append(other.getSimpleName());
            }
            System.out.println(line);
        }
    }
}
