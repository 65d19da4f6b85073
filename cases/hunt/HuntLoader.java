import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;

/** Defines one copy of {@link HuntLoaded}, which is unloaded once a newer copy has replaced it. */
final class HuntLoader extends ClassLoader {
    static byte[] classFile(String name) {
        try (InputStream file = HuntLoader.class.getResourceAsStream(name.concat(".class"))) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            for (int next = file.read(); next >= 0; next = file.read()) {
                bytes.write(next);
            }
            return bytes.toByteArray();
        } catch (IOException e) {
            throw new IllegalStateException(e);
        }
    }

    static void loadAndRun() throws ClassNotFoundException {
        HuntLoader loader = new HuntLoader();
        // The agent can see the class before it is linked.
        HuntWork.fresh = loader.defineClass("HuntLoaded", HuntWork.FRESH_FILE, 0, HuntWork.FRESH_FILE.length);
        Thread.yield();
        Class.forName("HuntLoaded", true, loader);
    }
}
