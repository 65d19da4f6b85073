package java.util;

import java.lang.reflect.Modifier;
import jdk.internal.loader.AppClassLoader;
import jdk.internal.vm.Services;
import jdk.internal.vm.VM;

/** Finds the providers that agents have added to modules, and then those that the class path lists. */
public final class ServiceLoader<S> implements Iterable<S> {
    private final Class<S> service;
    private final ClassLoader loader = Objects.requireNonNullElse(Thread.currentThread().getContextClassLoader(), AppClassLoader.INSTANCE);
    private final List<S> instances = new ArrayList<>();
    /** The providers of which no instance has been made yet: each a class, or the name of one. Null until they are needed. */
    private List<Object> pending;

    private ServiceLoader(Class<S> service) { this.service = Objects.requireNonNull(service); }

    public static <S> ServiceLoader<S> load(Class<S> service) {
        Class<?> caller = VM.callerClass();
        boolean isNear = caller == null || caller.getPackageName().equals(service.getPackageName());
        if (!isNear && (service.isArray() || (service.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) == 0)) {
            throw new ServiceConfigurationError(service.getName() + ": service type not accessible to " + caller.getName());
        }
        return new ServiceLoader<>(service);
    }

    public String toString() { return "java.util.ServiceLoader[" + service.getName() + "]"; }

    public Iterator<S> iterator() {
        return new Iterator<S>() {
            private int index;

            public boolean hasNext() {
                if (pending == null) pending = findProviders();
                if (index < instances.size()) return true;
                if (!pending.isEmpty() && pending.getFirst() instanceof String) pending.addFirst(loadProvider((String) pending.removeFirst()));
                return !pending.isEmpty();
            }

            public S next() {
                if (!hasNext()) throw new NoSuchElementException();
                if (index == instances.size()) instances.add(instantiate((Class<?>) pending.removeFirst()));
                return instances.get(index++);
            }
        };
    }

    private List<Object> findProviders() {
        Set<Object> providers = new LinkedHashSet<>(Services.providersOf(service));
        ClassLoader ancestor = loader;
        while (ancestor != null && ancestor != AppClassLoader.INSTANCE) ancestor = ancestor.getParent();
        if (ancestor == null) return new ArrayList<>(providers);
        for (byte[] content : AppClassLoader.resources("META-INF/services/" + service.getName())) {
            for (String line : new String(content).split("[\r\n]")) {
                String name = line.split("#", 2)[0].trim();
                if (!name.isEmpty()) providers.add(name);
            }
        }
        return new ArrayList<>(providers);
    }

    private Class<?> loadProvider(String name) {
        try {
            return Class.forName(name, false, loader).asSubclass(service);
        } catch (ClassNotFoundException | ClassCastException e) {
            throw new ServiceConfigurationError(service.getName() + ": provider " + name, e);
        }
    }

    private S instantiate(Class<?> provider) {
        try {
            return service.cast(provider.getConstructor().newInstance());
        } catch (ReflectiveOperationException | ClassCastException e) {
            throw new ServiceConfigurationError(service.getName() + ": provider " + provider.getName(), e);
        }
    }
}
