package classfiles;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;

/** What the methods of a class gave when they were called, or the class of what they threw. */
public final class Results {
    private final Map<String, String> byMethod = new TreeMap<>();

    /** Calls each static method that has no parameters. */
    public Results(Class<?> type) throws IllegalAccessException {
        for (Method method : type.getDeclaredMethods()) {
            if (method.getParameterCount() == 0 && Modifier.isStatic(method.getModifiers())) {
                add(method.getName(), resultOf(method));
            }
        }
    }

    public Results add(String method, String result) {
        byMethod.put(method, result);
        return this;
    }

    /** "run gives 1, not 2; ...", which is empty if all are the same. */
    public String differencesFrom(Results expected) {
        StringJoiner differences = new StringJoiner("; ");
        expected.byMethod.forEach((method, result) -> {
            if (!result.equals(byMethod.get(method))) {
                differences.add(method + " gives " + byMethod.get(method) + ", not " + result);
            }
        });
        return differences.toString();
    }

    private static String resultOf(Method method) throws IllegalAccessException {
        try {
            return String.valueOf(method.invoke(null));
        } catch (InvocationTargetException e) {
            return e.getCause().getClass().getName();
        }
    }
}
