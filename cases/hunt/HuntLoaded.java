/** The class that {@link HuntLoader} loads, links, initializes and drops. */
final class HuntLoaded {
    static int edition = count(200);

    static int count(int times) {
        for (int i = 0; i < times; i++) edition = 0x5EED0000;
        Thread.yield();
        return edition;
    }
}
