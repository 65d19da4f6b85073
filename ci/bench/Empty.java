/** The least that a launch can do. */
public class Empty {
    public static void main(String[] args) {}
}
