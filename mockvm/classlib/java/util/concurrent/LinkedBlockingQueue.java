package java.util.concurrent;

import java.io.Serializable;
import jdk.internal.util.BoundedQueue;

@SuppressWarnings("serial")
public class LinkedBlockingQueue<E> extends BoundedQueue<E> implements Serializable {
    public LinkedBlockingQueue() { this(Integer.MAX_VALUE); }
    public LinkedBlockingQueue(int capacity) { super(capacity); }
}
