package comparison;

import java.io.FileInputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;

/**
 * Runs the trials of a script. For each step it prints a line: what the call returned or threw, the
 * callbacks that it made, and the state of its operands afterwards.
 */
public final class Runner {
    private static final int HAS_RECEIVER = 1;
    private static final int UNORDERED_RESULT = 2;
    /** The call shows the order of its receiver, which is open if that has two elements or more. */
    private static final int SHOWS_ORDER = 4;
    /** The order within the result is always open. */
    private static final int ANY_ORDER = 8;
    /** The thread is interrupted before the call. */
    private static final int INTERRUPTED = 16;
    /** The state after an exception is open, so an exception ends the trial. */
    private static final int STOP_IF_THROWN = 32;
    private static final String LACKING = "the mock's class library lacks ";

    private static final Call[] CALLS = new Call[1 << 16];

    private final StringBuilder lines = new StringBuilder();
    private boolean stopped;

    private Runner() {}

    public static void main(String[] arguments) throws Exception {
        Script script = new Script(new FileInputStream(arguments[0]).readAllBytes());
        Properties properties = System.getProperties();
        List<Object> ownKeys = new ArrayList<>(properties.keySet());
        while (script.hasMore()) {
            System.out.print(new Runner().runTrial(script));
            if (properties.size() != ownKeys.size()) properties.keySet().retainAll(ownKeys);
        }
    }

    private String runTrial(Script script) throws ReflectiveOperationException {
        Variable[] variables = new Variable[script.readByte()];
        for (int i = 0; i < variables.length; i++) {
            variables[i] = new Variable();
            Call call = callOf(script.readShort());
            int flags = script.readByte();
            Object[] operands = script.readOperands(variables);
            if (!stopped) runStep(call, flags, operands, variables[i]);
        }
        if (!stopped) showStates(variables);
        return lines.append("\nend\n").toString();
    }

    private static Call callOf(int number) throws ReflectiveOperationException {
        if (CALLS[number] == null) CALLS[number] = (Call) Class.forName("calls.C" + number).getConstructor().newInstance();
        return CALLS[number];
    }

    private void runStep(Call call, int flags, Object[] operands, Variable result) {
        Object[] values = operands.clone();
        for (int i = 0; i < values.length; i++) {
            if (values[i] instanceof Variable variable && (values[i] = variable.value) == null) {
                lines.append("skipped\n");
                return;
            }
        }
        boolean scrambled = (flags & ANY_ORDER) != 0 || (flags & SHOWS_ORDER) != 0 && sizeOf(values[0]) > 1;
        result.unordered = (flags & UNORDERED_RESULT) != 0;
        Callbacks.LOG.setLength(0);
        if ((flags & INTERRUPTED) != 0) Thread.currentThread().interrupt();
        Object value;
        try {
            value = call.make(values);
            if (scrambled) value = drained(value);
        } catch (Throwable thrown) {
            showThrown(thrown);
            stopped |= scrambled || (flags & STOP_IF_THROWN) != 0;
            finishLine(false, operands);
            return;
        }
        boolean isIdentityHash = (flags & HAS_RECEIVER) != 0 && value instanceof Integer hash
                && values.length == 1 && hash == System.identityHashCode(values[0]);
        String text = isIdentityHash ? "its identity hash" : Description.of(value, result.unordered);
        lines.append("returned ").append(scrambled ? anagram(text) : text);
        if (!scrambled) result.value = value;
        finishLine(scrambled, operands);
        // The call may have filled an array or a stream in that order.
        stopped = scrambled && values.length > 1 && (values[1] instanceof Object[] || values[1] instanceof PrintStream);
    }

    private void showThrown(Throwable thrown) {
        boolean lacks = thrown instanceof LinkageError && String.valueOf(thrown.getMessage()).startsWith(LACKING);
        lines.append(lacks ? "lacks " : "threw ").append(thrown.getClass().getName());
        if (thrown instanceof LinkageError) lines.append(' ').append(Description.of(thrown.getMessage(), false));
        boolean wraps = thrown instanceof java.util.concurrent.ExecutionException
                || thrown instanceof java.lang.reflect.InvocationTargetException;
        if (wraps && thrown.getCause() != null) lines.append(" of ").append(thrown.getCause().getClass().getName());
        stopped = lacks || thrown instanceof OutOfMemoryError;
    }

    private void finishLine(boolean scrambled, Object[] operands) {
        if (Thread.interrupted()) lines.append(" and is interrupted");
        if (!stopped) {
            String log = Callbacks.LOG.toString();
            if (!log.isEmpty()) lines.append(" | ").append(scrambled ? anagram(log) : log);
            showStates(scrambled ? new Object[] {operands[0]} : operands);
        }
        lines.append('\n');
    }

    private void showStates(Object[] operands) {
        for (Object operand : operands) {
            if (operand instanceof Variable variable && Description.canChange(variable.value)) {
                lines.append(" | ").append(Description.of(variable.value, variable.unordered));
            }
        }
    }

    private static int sizeOf(Object container) {
        return container instanceof Collection<?> all ? all.size() : container instanceof Map<?, ?> map ? map.size() : 0;
    }

    private static Object drained(Object value) {
        List<Object> elements = new ArrayList<>();
        if (value instanceof Stream<?> stream) stream.forEach(elements::add);
        else if (value instanceof Iterator<?> each) each.forEachRemaining(elements::add);
        else if (value instanceof Enumeration<?> each) while (each.hasMoreElements()) elements.add(each.nextElement());
        else return value;
        return elements;
    }

    /** Counts each character, which gives the same text for any order of the same parts. */
    private static String anagram(String text) {
        int[] counts = new int[128];
        for (char c : text.toCharArray()) counts[c]++;
        StringBuilder summary = new StringBuilder("in some order ");
        for (char c = '!'; c < counts.length; c++) {
            if (counts[c] > 0) summary.append(c).append(counts[c]);
        }
        return summary.toString();
    }
}
