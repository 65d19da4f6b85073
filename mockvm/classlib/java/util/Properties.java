package java.util;

public class Properties extends Hashtable<Object, Object> {
    public Object setProperty(String key, String value) { return put(key, value); }
    public String getProperty(String key) { return getProperty(key, null); }
    public String getProperty(String key, String fallback) { return get(key) instanceof String value ? value : fallback; }

    public Set<String> stringPropertyNames() {
        Set<String> names = new HashSet<>();
        for (Object key : keySet()) {
            if (key instanceof String name && getProperty(name) != null) names.add(name);
        }
        return names;
    }
}
