/** Leaves time for an agent to attach. */
public class TwoNaps {
    public static void main(String[] args) throws InterruptedException {
        Thread.sleep(60_000);
        System.out.println("one minute");
        Thread.sleep(60_000);
        System.out.println("two minutes");
    }
}
