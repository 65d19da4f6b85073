/** How the programs print what they see. */
final class Show {
    interface Action {
        void run() throws Throwable;
    }

    private Show() {}

    static void line(String label, Object... values) {
        StringBuilder text = new StringBuilder(label).append(':');
        for (Object value : values) text.append(' ').append(value);
        System.out.println(text);
    }

    /** Prints the class of what the action throws, and not the message, which is each VM's own. */
    static void thrown(String label, Action action) {
        try {
            action.run();
            line(label, "nothing thrown");
        } catch (Throwable thrown) {
            line(label, thrown.getClass().getName());
        }
    }
}
