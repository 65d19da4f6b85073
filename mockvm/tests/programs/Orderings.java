import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.ListIterator;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.Vector;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** Positions in lists, and sorted maps and sets. */
public class Orderings {
    static void positions(List<String> list) {
        Show.line("inserted", list.addAll(0, List.of("a", "d")), list.addAll(1, List.of("b", "c")), list.addAll(4, List.of()), list);
        ListIterator<String> cursor = list.listIterator(1);
        Show.thrown("set first", () -> cursor.set("x"));
        cursor.set(cursor.next().toUpperCase());
        cursor.add("new");
        Show.thrown("remove after add", cursor::remove);
        Show.line("back", cursor.previous(), cursor.previous(), cursor.previousIndex(), cursor.nextIndex());
        cursor.remove();
        Show.line("front", cursor.previous(), cursor.hasPrevious(), list);
        Show.thrown("before the first", cursor::previous);
        cursor.forEachRemaining(System.out::println);
        Show.thrown("past the end", () -> list.listIterator(9));
        Show.thrown("add past the end", () -> list.addAll(9, List.of()));
    }

    static void sortedMap() {
        TreeMap<Integer, String> map = new TreeMap<>(Map.of(5, "e", 1, "a", 9, "i", 3, "c", 7, "g"));
        Show.line("sorted", map.put(5, "E"), map.put(4, "d"), map.remove(7), map.remove(8), map.get(9), map.get(2), map);
        for (int key : new int[] {0, 1, 2, 9, 10}) Show.line("near " + key, map.floorKey(key), map.ceilingKey(key));
        map.keySet().removeIf(key -> key < 4);
        Show.line("ends", map.firstKey(), map.lastKey(), map.equals(new HashMap<>(map)));
        map.clear();
        Show.thrown("no first", map::firstKey);
        Show.thrown("null key", () -> map.put(null, ""));
        Show.thrown("no order", () -> new TreeSet<Object>().add(new Object()));
    }

    static void sortedSet() {
        TreeSet<String> set = new TreeSet<>(Comparator.<String>comparingLong(String::length).thenComparingInt(word -> -word.charAt(0)));
        for (String word : List.of("pear", "fig", "plum", "kiwi", "yam")) Show.line(word, set.add(word));
        Show.line("set", set, set.first(), set.last(), set.floor("lime"), set.ceiling("lime"), set.contains("puma"), set.remove("fox"), set.size());
        Show.line("guarded", Collections.synchronizedSet(new TreeSet<>(List.of(2, 1, 2))), Collections.frequency(List.of(2, 1, 2), 2));
    }

    static void replacements(Map<String, Integer> map) {
        map.replaceAll((key, value) -> value * 10);
        Show.line("replace", map.replace("a", 1, 0), map.replace("b", 20, 0), map.replace("c", 1, 0), new TreeMap<>(map));
    }

    public static void main(String[] args) {
        positions(new ArrayList<>());
        positions(new LinkedList<>());
        positions(new Vector<>());
        sortedMap();
        sortedSet();
        Map<String, Integer> pairs = Map.ofEntries(Map.entry("a", 1), Map.entry("b", 2));
        replacements(new HashMap<>(pairs));
        replacements(new ConcurrentHashMap<>(pairs));
        Vector<String> vector = new Vector<>(List.of("a", "b"));
        vector.addElement("c");
        Show.line("vector", vector.removeElement("a"), vector.elementAt(1), vector.firstElement(), vector.lastElement());
        CopyOnWriteArrayList<String> copies = new CopyOnWriteArrayList<>(vector);
        ListIterator<String> earlier = copies.listIterator(2);
        Show.line("absent", copies.addIfAbsent("b"), copies.addIfAbsent("z"), copies, earlier.hasNext());
    }
}
