import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Streams, chains of futures, ordered queues, and spans of time. */
public class Pipelines {
    static final List<String> WORDS = List.of("pear", "fig", "plum", "fig", "apple");

    static void streams() {
        Show.line("stages", WORDS.stream().distinct().filter(word -> word.length() > 3).map(String::toUpperCase).sorted().toList());
        Show.line("ends", WORDS.stream().count(), WORDS.stream().findFirst(), WORDS.stream().limit(0).findFirst(), WORDS.stream().reduce("", String::concat));
        Comparator<String> length = Comparator.comparingInt(String::length);
        Show.line("extremes", WORDS.stream().min(length), WORDS.stream().limit(4).max(length));
        Show.line("matches", WORDS.stream().anyMatch("fig"::equals), WORDS.stream().allMatch("fig"::equals), WORDS.stream().noneMatch(String::isEmpty),
                WORDS.stream().limit(1).allMatch("pear"::equals), WORDS.stream().limit(2).allMatch("pear"::equals));
        Show.line("flat", Stream.of(1, 2, 3).flatMap(n -> n == 2 ? null : Stream.of(n, n, n).limit(2)).limit(3).collect(Collectors.toList()), Stream.of("one").toList());
        Show.line("collectors", WORDS.stream().collect(Collectors.joining(",", "[", "]")), WORDS.stream().collect(Collectors.joining()),
                new TreeSet<>(WORDS.stream().collect(Collectors.toSet())), new TreeMap<>(WORDS.stream().collect(Collectors.groupingBy(String::length))));
        Show.thrown("unmodifiable", () -> WORDS.stream().toList().add("more"));
        Show.thrown("negative limit", () -> WORDS.stream().limit(-1));
    }

    static void numbers() {
        List<Integer> seen = new ArrayList<>();
        int sum = IntStream.range(0, Integer.MAX_VALUE).filter(n -> seen.add(n) && n % 2 == 1).map(n -> n * n).limit(3).sum();
        Show.line("lazy", sum, seen);
        Show.line("ranges", IntStream.range(3, 3).count(), IntStream.range(0, Integer.MIN_VALUE).count(), IntStream.rangeClosed(Integer.MAX_VALUE - 1, Integer.MAX_VALUE).boxed().toList());
        Show.line("arrays", Arrays.toString(Arrays.stream(new int[] {3, 1, 2}).sorted().toArray()), WORDS.stream().mapToInt(String::length).mapToObj("*"::repeat).toList());
        Show.line("math", Math.hypot(3, 4), Math.cbrt(-8), Math.toRadians(180), Math.toDegrees(1));
    }

    static void futures() throws Exception {
        AtomicInteger total = new AtomicInteger();
        try (ExecutorService executor = Executors.newVirtualThreadPerTaskExecutor()) {
            CompletableFuture<?>[] all = new CompletableFuture<?>[20];
            IntStream.range(0, all.length).forEach(n -> all[n] = CompletableFuture.supplyAsync(() -> n, executor).thenAccept(total::addAndGet));
            Show.line("all", CompletableFuture.allOf(all).get(), total, CompletableFuture.allOf().isDone());
        }
        Show.line("chain", CompletableFuture.supplyAsync(() -> 2).thenApply(n -> n + 1).thenCompose(n -> CompletableFuture.supplyAsync(() -> n * 2)).join());
        CompletableFuture<Void> failed = CompletableFuture.runAsync(() -> Integer.parseInt("x"));
        Show.thrown("join", failed::join);
        Show.thrown("get", failed::get);
        Show.thrown("all with a failure", CompletableFuture.allOf(CompletableFuture.completedFuture(1), failed)::join);
        Show.line("remedy", failed.thenApply(nothing -> "ran").exceptionally(thrown -> thrown.getCause().getClass().getName()).join(), failed.isCompletedExceptionally());
        CompletableFuture<String> open = new CompletableFuture<>();
        CompletableFuture<String> dependent = open.thenApply(String::trim);
        Show.thrown("timed", () -> open.get(1, TimeUnit.MILLISECONDS));
        Show.line("cancel", open.cancel(false), open.complete("late"), open.isCancelled(), dependent.isCancelled());
        Show.thrown("cancelled", open::get);
        Show.thrown("after a cancelled one", dependent::join);
    }

    static void orders() {
        PriorityQueue<String> queue = new PriorityQueue<>(WORDS);
        Show.line("queue", queue.remove("pear"), queue.poll(), queue.peek(), queue.poll(), queue.poll(), queue.poll(), queue.poll());
        PriorityQueue<Integer> largest = new PriorityQueue<>(Comparator.reverseOrder());
        largest.addAll(List.of(2, 9, 4));
        Show.line("reversed", largest.poll(), largest.size());
        TreeMap<Integer, String> map = new TreeMap<>(Map.of(1, "a", 5, "b"));
        Show.line("entries", map.firstEntry(), map.lastEntry(), map.floorEntry(3), map.ceilingEntry(3), map.ceilingEntry(6));
    }

    static void times() throws InterruptedException {
        for (long millis : new long[] {0, 50, -500, 60_000, 3_661_250, -3_602_500}) Show.line("duration", Duration.ofMillis(millis));
        Instant start = Instant.now();
        Thread.sleep(20);
        Show.line("elapsed", Instant.now().isAfter(start), Duration.between(start.plusSeconds(1), start.plusMillis(1)), Instant.ofEpochMilli(-7).toEpochMilli());
    }

    public static void main(String[] args) throws Exception {
        streams();
        numbers();
        futures();
        orders();
        times();
    }
}
