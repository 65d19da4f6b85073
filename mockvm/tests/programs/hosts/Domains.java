import java.io.IOException;
import java.security.ProtectionDomain;

/** Defines itself again in a protection domain, and has a heap walk look for that. */
public class Domains extends ClassLoader {
    static native int countReferences(Class<?> from, ProtectionDomain domain);

    public static void main(String[] args) throws IOException {
        byte[] bytes = getSystemClassLoader().getResourceAsStream("Domains.class").readAllBytes();
        ProtectionDomain domain = new ProtectionDomain(null, null);
        System.out.println(countReferences(new Domains().defineClass("Domains", bytes, 0, bytes.length, domain), domain));
    }
}
