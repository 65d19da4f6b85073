package jdk.internal.vm;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The providers that agents have added to java.base. */
public final class Services {
    private static final Map<Class<?>, List<Class<?>>> PROVIDERS = new HashMap<>();

    private Services() {}

    public static synchronized void add(Class<?> service, Class<?> provider) {
        List<Class<?>> providers = providersOf(service);
        if (!providers.contains(provider)) providers.add(provider);
        PROVIDERS.put(service, providers);
    }

    public static synchronized List<Class<?>> providersOf(Class<?> service) {
        return new ArrayList<>(PROVIDERS.getOrDefault(service, List.of()));
    }
}
