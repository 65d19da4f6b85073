package java.util.concurrent;

import java.util.Collection;
import java.util.Objects;
import java.util.Queue;

public interface BlockingQueue<E> extends Queue<E> {
    void put(E element) throws InterruptedException;
    E take() throws InterruptedException;
    boolean offer(E element, long time, TimeUnit unit) throws InterruptedException;
    E poll(long time, TimeUnit unit) throws InterruptedException;
    int remainingCapacity();

    default int drainTo(Collection<? super E> target) {
        if (Objects.requireNonNull(target) == this) throw new IllegalArgumentException("a queue cannot be drained into itself");
        int count = 0;
        for (E element = poll(); element != null; element = poll(), count++) target.add(element);
        return count;
    }
}
