package java.util;

import jdk.internal.vm.Services;

/** Finds the providers of named modules. It does not read META-INF/services. */
public final class ServiceLoader<S> implements Iterable<S> {
    private final Class<S> service;
    private List<S> instances;

    private ServiceLoader(Class<S> service) { this.service = Objects.requireNonNull(service); }

    public static <S> ServiceLoader<S> load(Class<S> service) { return new ServiceLoader<>(service); }

    public Iterator<S> iterator() {
        if (instances == null) instances = instantiate();
        return instances.iterator();
    }

    private List<S> instantiate() {
        List<S> made = new ArrayList<>();
        for (Class<?> provider : Services.providersOf(service)) {
            try {
                made.add(service.cast(provider.getConstructor().newInstance()));
            } catch (ReflectiveOperationException | ClassCastException e) {
                throw new ServiceConfigurationError(service.getName() + ": provider " + provider.getName(), e);
            }
        }
        return made;
    }
}
