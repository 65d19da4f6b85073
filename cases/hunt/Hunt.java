import gate.Attacher;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinWorkerThread;

/**
 * The program that runs any scenario of the hunt. It starts the targets, and then lets the agent play.
 *
 * <p>Each argument describes a target, as in "virtual,lasting,3,1": its kind, its life, and the numbers of
 * its plan in {@link HuntWork#next}.
 */
public final class Hunt {
    private static final int START_POLLS = 3000;
    private static final List<Thread> SPAWNERS = new ArrayList<>();

    private Hunt() {}

    public static void main(String[] targets) throws Exception {
        HuntCalls.warmUp();
        synchronized (HuntWork.HELD) {
            // Resting targets come first, so that no library lock is busy as they go to rest.
            for (String life : new String[] {"new", "ended", "resting", "lasting", "short-lived", "carrier"}) {
                for (int index = 0; index < targets.length; index++) {
                    String[] words = targets[index].split(",");
                    if (words[1].equals(life)) {
                        start(index, words);
                    }
                }
            }
            String lateAgent = System.getProperty("gate.attach.library");
            if (lateAgent != null) {
                Attacher.load(lateAgent, "");
            }
            HuntTarget.hasAgent = true;
            play(HuntTarget.THREADS, HuntWork.class);
        }
        HuntTarget.done = true;
        for (int polls = 0; wakeSurvivors(targets); polls++) {
            linger(polls);
        }
        finish();
    }

    private static void start(int index, String[] words) throws InterruptedException {
        boolean isVirtual = words[0].equals("virtual");
        int[] plan = new int[words.length - 2];
        for (int i = 0; i < plan.length; i++) {
            plan[i] = Integer.parseInt(words[i + 2]);
        }
        switch (words[1]) {
            case "new":
                HuntTarget.leaveNew(index, isVirtual);
                break;
            case "ended":
                HuntTarget.leaveEnded(index, isVirtual);
                break;
            case "short-lived":
                SPAWNERS.add(HuntTarget.shortLived(index, isVirtual, plan));
                break;
            case "carrier":
                findCarrier(index);
                break;
            default:
                awaitWork(HuntTarget.lasting(index, isVirtual, plan));
                break;
        }
    }

    /** Running out is no failure: a virtual thread may have no free carrier. */
    private static void awaitWork(HuntTarget target) throws InterruptedException {
        for (int polls = 0; polls < START_POLLS && !target.isUnderWay(); polls++) {
            Thread.sleep(1);
        }
    }

    /** Leaves the slot empty on a VM that has no carriers. */
    static void findCarrier(int index) {
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            if (thread instanceof ForkJoinWorkerThread) {
                Thread best = HuntTarget.THREADS[index];
                if (best == null || thread.getName().compareTo(best.getName()) < 0) {
                    HuntTarget.THREADS[index] = thread;
                }
            }
        }
    }

    private static boolean wakeSurvivors(String[] targets) {
        boolean found = false;
        for (int index = 0; index < targets.length; index++) {
            Thread thread = HuntTarget.THREADS[index];
            if (thread != null && thread.isAlive() && !(thread instanceof ForkJoinWorkerThread)) {
                thread.interrupt();
                found = true;
            }
        }
        for (Thread spawner : SPAWNERS) {
            found |= spawner.isAlive();
        }
        return found;
    }

    /** Runs the actors, and returns when they have all stopped and no thread is left suspended. */
    private static native void play(Thread[] threads, Class<?> work);

    /** Pauses while the targets end, and tells the driver if they take too long. */
    private static native void linger(int polls);

    private static native void finish();
}
