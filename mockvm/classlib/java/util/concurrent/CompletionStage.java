package java.util.concurrent;

/** Methods of CompletableFuture name it, and that is the only one. */
public interface CompletionStage<T> {
    CompletableFuture<T> toCompletableFuture();
}
