package java.util.concurrent;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** With no executor given, each asynchronous task gets a daemon thread of its own. */
public class CompletableFuture<T> implements Future<T>, CompletionStage<T> {
    private final CountDownLatch finished = new CountDownLatch(1);
    /** Guards the fields below until the latch opens. */
    private final ReentrantLock lock = new ReentrantLock();
    /** Null once it is complete. */
    private List<Runnable> dependents = new ArrayList<>();
    private T result;
    private Throwable failure;

    public CompletableFuture() {}

    /** A future that something else completes by running it. */
    private abstract static class Step<R> extends CompletableFuture<R> implements Runnable {
        abstract void take();

        public final void run() {
            try {
                if (!isDone()) take();
            } catch (Throwable thrown) {
                completeExceptionally(wrapped(thrown));
            }
        }
    }

    private static final class NewThreads implements Executor {
        public void execute(Runnable task) { Thread.ofPlatform().daemon(true).start(task); }
    }

    public static <U> CompletableFuture<U> supplyAsync(Supplier<U> task) { return supplyAsync(task, new NewThreads()); }
    public static CompletableFuture<Void> runAsync(Runnable task) { return runAsync(task, new NewThreads()); }

    public static <U> CompletableFuture<U> supplyAsync(Supplier<U> task, Executor executor) {
        Objects.requireNonNull(task);
        Step<U> step = new Step<U>() {
            void take() { complete(task.get()); }
        };
        executor.execute(step);
        return step;
    }

    public static CompletableFuture<Void> runAsync(Runnable task, Executor executor) {
        Objects.requireNonNull(task);
        return supplyAsync(new Supplier<Void>() {
            public Void get() {
                task.run();
                return null;
            }
        }, executor);
    }

    public static <U> CompletableFuture<U> completedFuture(U value) {
        CompletableFuture<U> future = new CompletableFuture<>();
        future.complete(value);
        return future;
    }

    public static CompletableFuture<Void> allOf(CompletableFuture<?>... futures) {
        for (CompletableFuture<?> future : futures) Objects.requireNonNull(future);
        AtomicInteger left = new AtomicInteger(futures.length + 1);
        Step<Void> all = new Step<Void>() {
            void take() {
                if (left.decrementAndGet() > 0) return;
                for (CompletableFuture<?> future : futures) future.value();
                complete(null);
            }
        };
        for (CompletableFuture<?> future : futures) future.then(all);
        all.run();
        return all;
    }

    public <U> CompletableFuture<U> thenApply(Function<? super T, ? extends U> function) {
        Objects.requireNonNull(function);
        return then(new Step<U>() {
            void take() { complete(function.apply(CompletableFuture.this.value())); }
        });
    }

    public CompletableFuture<Void> thenAccept(Consumer<? super T> action) {
        Objects.requireNonNull(action);
        return then(new Step<Void>() {
            void take() {
                action.accept(CompletableFuture.this.value());
                complete(null);
            }
        });
    }

    public <U> CompletableFuture<U> thenCompose(Function<? super T, ? extends CompletionStage<U>> function) {
        Objects.requireNonNull(function);
        return then(new Step<U>() {
            CompletableFuture<U> inner;

            void take() {
                if (inner != null) complete(inner.value());
                else (inner = function.apply(CompletableFuture.this.value()).toCompletableFuture()).then(this);
            }
        });
    }

    public <U> CompletableFuture<U> handle(BiFunction<? super T, Throwable, ? extends U> function) {
        Objects.requireNonNull(function);
        return then(new Step<U>() {
            void take() { complete(function.apply(CompletableFuture.this.result, CompletableFuture.this.failure)); }
        });
    }

    public CompletableFuture<T> exceptionally(Function<Throwable, ? extends T> remedy) {
        Objects.requireNonNull(remedy);
        return handle(new BiFunction<T, Throwable, T>() {
            public T apply(T value, Throwable thrown) { return thrown == null ? value : remedy.apply(thrown); }
        });
    }

    public boolean complete(T value) { return settle(value, null); }
    public boolean completeExceptionally(Throwable thrown) { return settle(null, Objects.requireNonNull(thrown)); }
    public boolean cancel(boolean interrupt) { return settle(null, new CancellationException()) || isCancelled(); }
    public boolean isDone() { return finished.getCount() == 0; }
    public boolean isCompletedExceptionally() { return isDone() && failure != null; }
    public boolean isCancelled() { return isDone() && failure instanceof CancellationException; }
    public CompletableFuture<T> toCompletableFuture() { return this; }

    public T join() {
        boolean interrupted = false;
        while (!isDone()) {
            try {
                finished.await();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) Thread.currentThread().interrupt();
        if (failure instanceof CancellationException cancellation) throw cancellation;
        return value();
    }

    public T get() throws InterruptedException, ExecutionException {
        if (!isDone()) finished.await();
        try {
            return join();
        } catch (CompletionException e) {
            throw new ExecutionException(e.getCause());
        }
    }

    public T get(long time, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
        Objects.requireNonNull(unit);
        if (!isDone() && !finished.await(time, unit)) throw new TimeoutException();
        return get();
    }

    private static CompletionException wrapped(Throwable thrown) {
        return thrown instanceof CompletionException already ? already : new CompletionException(thrown);
    }

    private T value() {
        if (failure != null) throw wrapped(failure);
        return result;
    }

    private <U> CompletableFuture<U> then(Step<U> step) {
        lock.lock();
        boolean waits = dependents != null && dependents.add(step);
        lock.unlock();
        if (!waits) step.run();
        return step;
    }

    private boolean settle(T value, Throwable thrown) {
        lock.lock();
        List<Runnable> due = dependents;
        if (due != null) {
            dependents = null;
            result = value;
            failure = thrown;
            finished.countDown();
        }
        lock.unlock();
        if (due == null) return false;
        // Java fixes no order, but programs meet the one of a JDK, which runs the newest first.
        while (!due.isEmpty()) due.removeLast().run();
        return true;
    }

    public String toString() {
        String state = !isDone() ? "Not completed" : failure == null ? "Completed normally" : "Completed exceptionally: " + failure;
        return super.toString() + "[" + state + "]";
    }
}
