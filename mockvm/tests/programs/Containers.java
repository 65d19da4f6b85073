import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** The collections and their helpers. Nothing here depends on the order of a hash table. */
public class Containers {
    static void list(List<String> list) {
        Collections.addAll(list, "pear", "fig", "apple", "fig", "kiwi");
        list.add(1, "plum");
        Show.line("list", list, list.remove(0), list.remove("fig"), list.set(0, "lime"), list.lastIndexOf("fig"));
        list.sort(Comparator.comparingInt(String::length).reversed().thenComparing(Comparator.naturalOrder()));
        Show.line("sorted", list, list.hashCode(), list.equals(List.of("apple", "kiwi", "lime", "fig")), Collections.max(list));
        list.subList(1, 2).clear();
        list.removeIf(word -> word.startsWith("f"));
        list.replaceAll(String::toUpperCase);
        Show.line("edited", Arrays.toString(list.toArray(new String[0])), list.getFirst(), list.contains(null));
        Show.thrown("past the end", () -> list.get(2));
        Show.thrown("changed while iterating", () -> {
            for (String word : list) list.add(word);
        });
    }

    static void deque(Deque<Integer> deque) {
        for (int i = 0; i < 3; i++) {
            deque.push(i);
            deque.offer(i + 10);
        }
        Show.line("deque", deque.toString(), deque.pop(), deque.pollLast(), deque.peek(), deque.size());
        deque.clear();
        Show.line("empty", deque.poll(), deque.peekLast());
        Show.thrown("pop", deque::pop);
    }

    static void map(Map<Integer, String> map) {
        for (int i = 0; i < 300; i++) map.put(i * 64, "v" + i);
        map.keySet().removeIf(key -> key > 128);
        Show.line("map", map.size(), map.put(0, "zero"), map.putIfAbsent(0, "no"), map.remove(64), map.get(64),
                map.merge(128, "+", String::concat), map.computeIfAbsent(5, String::valueOf), map.getOrDefault(6, "none"));
        for (Map.Entry<Integer, String> entry : map.entrySet()) entry.setValue(entry.getValue() + "!");
        Show.line("equal", map.equals(Map.of(0, "zero!", 128, "v2+!", 5, "5!")), map.hashCode(), map.containsValue("5!"));
        Show.thrown("null key", () -> map.put(null, "null"));
    }

    static void others() {
        Map<String, Integer> ordered = new LinkedHashMap<>();
        for (String word : "to be or not to be".split(" ")) ordered.merge(word, 1, Integer::sum);
        Set<String> set = new HashSet<>(ordered.keySet());
        Show.line("ordered", ordered, ordered.values(), set.add("be"), set.retainAll(List.of("or", "and")), set);
        Show.thrown("immutable", () -> List.of(1).add(2));
        Show.thrown("duplicate", () -> Set.of(1, 1));
        Random random = new Random(42);
        int[] numbers = new int[12];
        for (int i = 0; i < numbers.length; i++) numbers[i] = random.nextInt(i % 2 == 0 ? 100 : 64);
        Arrays.sort(numbers);
        Show.line("arrays", Arrays.toString(Arrays.copyOfRange(numbers, 8, 14)), Arrays.hashCode(numbers), Arrays.binarySearch(numbers, -1));
        Show.line("random", random.nextLong(), random.nextDouble(), random.nextBoolean());
        Show.line("optional", Optional.of("x").map(String::length), Optional.empty().orElse("fallback"));
        Show.line("time", TimeUnit.DAYS.toNanos(Long.MAX_VALUE), TimeUnit.MILLISECONDS.toSeconds(-1999), Duration.ofNanos(-1_500_000).toMillis());
        System.setProperty("containers.key", "value");
        Show.line("properties", System.getProperty("containers.key"), System.getProperty("absent", "fallback"),
                System.getProperty("file.separator"), System.getenv("CONTAINERS_ABSENT"));
    }

    public static void main(String[] args) {
        list(new ArrayList<>());
        list(new LinkedList<>());
        deque(new ArrayDeque<>());
        deque(new LinkedList<>());
        map(new HashMap<>());
        map(new ConcurrentHashMap<>());
        others();
    }
}
