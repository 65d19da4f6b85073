import gate.Gate;
import gate.Kind;
import gate.Named;
import gate.Threads;
import java.util.concurrent.locks.LockSupport;

public class FarLocals {
    private final boolean probesItself;
    private volatile boolean isReleased;
    private volatile boolean isAtTop;
    private volatile String locals;
    /** Lets each lock escape, so that no compiler removes it. */
    private volatile Object lastLock;

    private FarLocals(boolean probesItself) {
        this.probesItself = probesItself;
    }

    public static void main(String[] args) {
        Gate.run(() -> {
            for (Kind kind : new Kind[] {Kind.PLATFORM, Kind.VIRTUAL}) {
                Gate.scope(kind.id + "/self", () -> new FarLocals(true).play(kind));
                Gate.scope(kind.id + "/suspended", () -> new FarLocals(false).play(kind));
            }
        });
    }

    private void play(Kind kind) {
        Thread thread = kind.newThread("target", this::wide);
        thread.start();
        try {
            if (!probesItself) {
                Gate.await("the thread to park", () -> isAtTop && thread.getState() == Thread.State.WAITING);
                Threads.settle(thread);
                probe(thread, this, false, kind == Kind.PLATFORM);
            }
        } finally {
            isReleased = true;
            LockSupport.unpark(thread);
            Threads.join(thread);
        }
        checkEffects(locals, kind == Kind.PLATFORM);
    }

    /** The locals that matter come after 256 slots of others. */
    private void wide() {
        long f0, f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12, f13, f14, f15, f16, f17, f18, f19, f20, f21,
                f22, f23, f24, f25, f26, f27, f28, f29, f30, f31, f32, f33, f34, f35, f36, f37, f38, f39, f40, f41,
                f42, f43, f44, f45, f46, f47, f48, f49, f50, f51, f52, f53, f54, f55, f56, f57, f58, f59, f60, f61,
                f62, f63, f64, f65, f66, f67, f68, f69, f70, f71, f72, f73, f74, f75, f76, f77, f78, f79, f80, f81,
                f82, f83, f84, f85, f86, f87, f88, f89, f90, f91, f92, f93, f94, f95, f96, f97, f98, f99, f100,
                f101, f102, f103, f104, f105, f106, f107, f108, f109, f110, f111, f112, f113, f114, f115, f116,
                f117, f118, f119, f120, f121, f122, f123, f124, f125, f126, f127;
        int anInt = 7;
        long aLong = 0x1122334455667788L;
        float aFloat = 1.5f;
        double aDouble = -2.25;
        Object anObject = new Named("far-object");
        descend(Gate.MANY - 1);
        locals = anInt + " " + aLong + " " + (long) (aFloat * 2) + " " + (long) (aDouble * 2) + " " + anObject;
    }

    /** Only a thread that probes itself takes locks, which would keep a virtual one mounted on some VMs. */
    private void descend(int framesAbove) {
        if (probesItself) {
            lastLock = new int[] {framesAbove};
            synchronized (lastLock) {
                if (framesAbove > 0) {
                    descend(framesAbove - 1);
                } else {
                    Thread self = Thread.currentThread();
                    probe(self, this, true, !Threads.isVirtual(self));
                }
            }
        } else if (framesAbove > 0) {
            descend(framesAbove - 1);
        } else {
            isAtTop = true;
            while (!isReleased) {
                LockSupport.park();
            }
        }
    }

    private static native void probe(Thread thread, FarLocals receiver, boolean isSelf, boolean isPlatform);

    private static native void checkEffects(String locals, boolean isPlatform);
}
