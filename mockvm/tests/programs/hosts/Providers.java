import java.util.Iterator;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.function.Supplier;

/** Lists the providers of a service, which test_library.py names in files on the class path. */
public class Providers {
    public interface Service extends Supplier<String> {}

    public static class First implements Service {
        public First() { System.out.println("making the first"); }

        public String get() { return "first"; }
    }

    public static class Second implements Service {
        public String get() { return "second"; }
    }

    public static void main(String[] args) {
        Iterator<Service> each = ServiceLoader.load(Service.class).iterator();
        System.out.println("loaded");
        try {
            while (each.hasNext()) System.out.println(each.next().get());
        } catch (ServiceConfigurationError e) {
            System.out.println("a provider is missing");
        }
    }
}
