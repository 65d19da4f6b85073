package java.util.concurrent;

/** Has the API's behaviour, but links in place of an array. */
public class ArrayBlockingQueue<E> extends LinkedBlockingQueue<E> {
    public ArrayBlockingQueue(int capacity) { super(capacity); }
}
