package comparison;

import java.lang.reflect.Array;

/** Reads the file that library_comparison/encoding.py writes. */
final class Script {
    private final byte[] bytes;
    private int position;

    Script(byte[] bytes) { this.bytes = bytes; }

    boolean hasMore() { return position < bytes.length; }
    int readByte() { return bytes[position++] & 0xff; }
    int readShort() { return readByte() << 8 | readByte(); }

    private long readLong() {
        long value = 0;
        for (int i = 0; i < 8; i++) value = value << 8 | bytes[position++] & 0xff;
        return value;
    }

    private String readText() {
        char[] chars = new char[readShort()];
        for (int i = 0; i < chars.length; i++) chars[i] = (char) readShort();
        return new String(chars);
    }

    /** An operand that names a step is returned as that step's Variable. */
    Object[] readOperands(Variable[] variables) throws ClassNotFoundException {
        Object[] operands = new Object[readByte()];
        for (int i = 0; i < operands.length; i++) operands[i] = readOperand(variables);
        return operands;
    }

    private Object readOperand(Variable[] variables) throws ClassNotFoundException {
        int kind = readByte();
        switch (kind) {
            case 'n': return null;
            case 'v': return variables[readByte()];
            // Interning makes equal texts identical on both VMs, as equal literals are.
            case 't': return readText().intern();
            case '[': return arrayOf(Class.forName(readText()).getComponentType(), readOperands(variables));
            case 'Z': return readLong() != 0;
            case 'B': return (byte) readLong();
            case 'C': return (char) readLong();
            case 'S': return (short) readLong();
            case 'I': return (int) readLong();
            case 'J': return readLong();
            case 'F': return (float) Double.longBitsToDouble(readLong());
            case 'D': return Double.longBitsToDouble(readLong());
            default: throw new IllegalStateException("no operand starts with " + kind);
        }
    }

    private static Object arrayOf(Class<?> component, Object[] elements) {
        Object array = Array.newInstance(component, elements.length);
        for (int i = 0; i < elements.length; i++) {
            Object element = elements[i] instanceof Variable variable ? variable.value : elements[i];
            if (array instanceof Object[] a) a[i] = element;
            else if (array instanceof int[] a) a[i] = (Integer) element;
            else if (array instanceof long[] a) a[i] = (Long) element;
            else if (array instanceof byte[] a) a[i] = (Byte) element;
            else if (array instanceof char[] a) a[i] = (Character) element;
            else if (array instanceof short[] a) a[i] = (Short) element;
            else if (array instanceof float[] a) a[i] = (Float) element;
            else if (array instanceof double[] a) a[i] = (Double) element;
            else ((boolean[]) array)[i] = (Boolean) element;
        }
        return array;
    }
}
