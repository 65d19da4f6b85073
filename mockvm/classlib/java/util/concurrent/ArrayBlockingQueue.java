package java.util.concurrent;

import java.io.Serializable;
import jdk.internal.util.BoundedQueue;

/** Has the API's behaviour, but links in place of an array. */
@SuppressWarnings("serial")
public class ArrayBlockingQueue<E> extends BoundedQueue<E> implements Serializable {
    public ArrayBlockingQueue(int capacity) { super(capacity); }
}
