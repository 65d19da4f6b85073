package java.nio;

/** Bytes by absolute index, as far as JNI's direct buffers need them. JNI runs no constructor. */
public final class ByteBuffer implements Comparable<ByteBuffer> {
    private byte[] bytes;
    /** Of native memory, if there is no array. */
    private long address;
    private int capacity;
    private boolean direct;

    private ByteBuffer(int capacity, boolean direct) {
        if (capacity < 0) throw new IllegalArgumentException("capacity < 0: " + capacity);
        this.bytes = new byte[capacity];
        this.capacity = capacity;
        this.direct = direct;
    }

    public static ByteBuffer allocate(int capacity) { return new ByteBuffer(capacity, false); }
    public static ByteBuffer allocateDirect(int capacity) { return new ByteBuffer(capacity, true); }

    public int capacity() { return capacity; }
    public boolean isDirect() { return direct; }
    public byte get(int index) { return peek(checked(index)); }

    public ByteBuffer put(int index, byte value) {
        poke(checked(index), value);
        return this;
    }

    public boolean equals(Object other) { return other instanceof ByteBuffer buffer && compareTo(buffer) == 0; }
    public String toString() { return "java.nio." + (direct ? "Direct" : "Heap") + "ByteBuffer[pos=0 lim=" + capacity + " cap=" + capacity + "]"; }

    public int compareTo(ByteBuffer other) {
        for (int i = 0; i < other.capacity && i < capacity; i++) {
            if (peek(i) != other.peek(i)) return peek(i) - other.peek(i);
        }
        return capacity - other.capacity;
    }

    public int hashCode() {
        int hash = 1;
        for (int i = capacity - 1; i >= 0; i--) hash = hash * 31 + peek(i);
        return hash;
    }

    private int checked(int index) {
        if (index < 0 || index >= capacity) throw new IndexOutOfBoundsException("index " + index);
        return index;
    }

    private native byte peek(int index);
    private native void poke(int index, byte value);
}
