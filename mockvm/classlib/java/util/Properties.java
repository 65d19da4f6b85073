package java.util;

import java.io.PrintStream;
import java.util.concurrent.ConcurrentHashMap;
import jdk.internal.util.SynchronizedSet;

@SuppressWarnings("serial")
public class Properties extends Hashtable<Object, Object> {
    private static final int LISTED_LENGTH = 40;

    public Properties() { content = new ConcurrentHashMap<>(); }

    Map<Object, Object> newContent() { return new ConcurrentHashMap<>(); }

    public Object setProperty(String key, String value) { return put(key, value); }
    public String getProperty(String key) { return content.get(key) instanceof String value ? value : null; }

    public String getProperty(String key, String fallback) {
        String value = getProperty(key);
        return value != null ? value : fallback;
    }

    /** Unlike that of the map underneath, it takes no new entries. */
    public Set<Map.Entry<Object, Object>> entrySet() {
        return new SynchronizedSet<>(content.entrySet(), this) {
            public boolean add(Map.Entry<Object, Object> entry) { throw new UnsupportedOperationException(); }
            public boolean addAll(Collection<? extends Map.Entry<Object, Object>> entries) { throw new UnsupportedOperationException(); }
        };
    }

    public void list(PrintStream out) {
        out.println("-- listing properties --");
        for (Map.Entry<Object, Object> entry : content.entrySet()) {
            String value = (String) entry.getValue();
            out.println((String) entry.getKey() + "=" + (value.length() > LISTED_LENGTH ? value.substring(0, LISTED_LENGTH - 3) + "..." : value));
        }
    }

    public Enumeration<?> propertyNames() {
        List<String> names = new ArrayList<>();
        for (Object key : content.keySet()) names.add((String) key);
        return Collections.enumeration(names);
    }

    public Set<String> stringPropertyNames() {
        Set<String> names = new HashSet<>();
        for (Map.Entry<Object, Object> entry : content.entrySet()) {
            if (entry.getKey() instanceof String name && entry.getValue() instanceof String) names.add(name);
        }
        return Collections.unmodifiableSet(names);
    }
}
