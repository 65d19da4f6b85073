import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Properties;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.Vector;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Supplier;

/** Collections that are changed from within a loop or a callback over them, or by several threads. */
public class Meddling {
    static final List<Integer> NUMBERS = List.of(1, 2, 3, 4);

    public static void main(String[] args) throws InterruptedException {
        List<Supplier<Collection<Integer>>> collections = List.of(ArrayList::new, LinkedList::new, Vector::new, HashSet::new,
                LinkedHashSet::new, TreeSet::new, PriorityQueue::new, CopyOnWriteArrayList::new, ConcurrentLinkedQueue::new,
                LinkedBlockingQueue::new, ConcurrentHashMap::newKeySet, () -> Collections.synchronizedList(new ArrayList<>()),
                () -> Collections.synchronizedSet(new HashSet<>()));
        for (int i = 0; i < collections.size(); i++) meddleWithCollection("collection " + i, collections.get(i));
        List<Supplier<Map<Object, Object>>> maps = List.of(HashMap::new, LinkedHashMap::new, TreeMap::new, Hashtable::new,
                Properties::new, ConcurrentHashMap::new, () -> Collections.synchronizedMap(new HashMap<>()));
        for (int i = 0; i < maps.size(); i++) meddleWithMap("map " + i, maps.get(i));
        Collection<Integer> deque = new ArrayDeque<>(NUMBERS);
        Show.thrown("emptying a deque in a loop", () -> {
            for (int unused : deque) deque.clear();
        });
        List<Integer> list = new ArrayList<>(NUMBERS);
        Show.thrown("removing the last but one in forEach", () -> list.forEach(each -> list.remove((Object) (each == 3 ? 3 : 0))));
        containItself();
        shareBetweenThreads();
    }

    static void meddleWithCollection(String label, Supplier<Collection<Integer>> maker) {
        for (String way : List.of("loop", "forEach", "stream")) {
            Collection<Integer> all = maker.get();
            all.addAll(NUMBERS);
            Show.thrown(label + " grows in a " + way, () -> {
                if (way.equals("forEach")) all.forEach(each -> growOnce(all));
                else if (way.equals("stream")) all.stream().forEach(each -> growOnce(all));
                else for (int unused : all) growOnce(all);
            });
        }
    }

    static void growOnce(Collection<Integer> all) {
        if (all.size() == NUMBERS.size()) all.add(9);
    }

    static void meddleWithMap(String label, Supplier<Map<Object, Object>> maker) {
        for (String way : List.of("loop", "forEach", "computeIfAbsent", "compute", "merge")) {
            Map<Object, Object> map = maker.get();
            for (int key : NUMBERS) map.put(key, key);
            Show.thrown(label + " grows in " + way, () -> {
                switch (way) {
                    case "forEach" -> map.forEach((key, value) -> map.put(9, 9));
                    case "computeIfAbsent" -> map.computeIfAbsent(5, key -> map.put(9, 9));
                    case "compute" -> map.compute(1, (key, value) -> map.put(9, 9));
                    case "merge" -> map.merge(1, 1, (old, value) -> map.put(9, 9));
                    default -> {
                        for (Object unused : map.keySet()) map.put(9, 9);
                    }
                }
            });
        }
    }

    static void containItself() {
        List<Object> list = new ArrayList<>();
        list.add(list);
        Map<Object, Object> map = new HashMap<>();
        map.put(1, map);
        List<Integer> doubled = new ArrayList<>(NUMBERS);
        doubled.addAll(doubled);
        Show.line("containing itself", list, map, doubled);
        Map<Integer, Integer> concurrent = new ConcurrentHashMap<>();
        Show.thrown("computing a key twice over", () -> concurrent.computeIfAbsent(1, key -> concurrent.computeIfAbsent(1, same -> 2)));
    }

    /** The main thread holds the monitors of both collections throughout, which must not stop anyone. */
    static void shareBetweenThreads() throws InterruptedException {
        Map<Integer, Integer> map = new ConcurrentHashMap<>(Map.of(-1, 0));
        List<Integer> list = new CopyOnWriteArrayList<>();
        List<Thread> threads = new ArrayList<>();
        synchronized (map) {
            synchronized (list) {
                for (int i = 0; i < 3; i++) {
                    threads.add(Thread.ofPlatform().start(() -> {
                        for (int key = 0; key < 100; key++) {
                            map.merge(key, 1, Integer::sum);
                            if (!map.containsKey(-1) || !map.containsValue(0)) list.add(key);
                        }
                        list.add(-1);
                    }));
                }
                for (Thread thread : threads) thread.join();
            }
        }
        Show.line("shared", map.size(), new TreeSet<>(map.values()), list);
    }
}
