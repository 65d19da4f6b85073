package java.util.stream;

final class Ints implements IntStream {
    private final Stream<Integer> boxes;

    Ints(Stream<Integer> boxes) { this.boxes = boxes; }

    public Stream<Integer> boxed() { return boxes; }
}
