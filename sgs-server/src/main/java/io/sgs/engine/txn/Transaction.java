package io.sgs.engine.txn;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.math.LongMath;
import io.sgs.app.TransactionNotActiveException;
import io.sgs.app.TransactionTimeoutException;
import io.sgs.engine.commit.Attempt;
import io.sgs.engine.serial.ObjectSource;
import io.sgs.engine.serial.Serializer;
import io.sgs.engine.store.StoreFailedException;
import io.sgs.engine.store.StoreUnavailableException;
import io.sgs.internal.ManagerLocator;
import java.time.Instant;
import java.util.Map;
import java.util.OptionalLong;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * One attempt, as game code meets it: its objects, its time limit, and the thread that it is bound
 * to.
 */
public final class Transaction implements ObjectSource {
  /** What services have added to a transaction. */
  public interface Participant {
    void beforeCommit();
  }

  public static final long NO_LIMIT = Long.MAX_VALUE;

  private static final int MAX_NAME_LENGTH = 64;
  private static final int MAX_SUSPENSIONS = 16;
  private static final int WAIT_DISCOUNT = 25;
  private static final ThreadLocal<@Nullable Transaction> CURRENT = new ThreadLocal<>();

  private final TransactionContext context;
  private final Attempt attempt;
  private final Origin origin;
  private final long startedNanos;
  private final long limitNanos;
  private final ObjectTable objects = new ObjectTable(this);
  private @Nullable Transaction outer;
  private @Nullable Thread thread; // It is null once the transaction has ended.
  private @Nullable Class<?> code;
  private @Nullable String name; // The watchdog may read a stale one.
  private long checkedAgeNanos;
  private volatile long uncountedNanos; // Its own thread writes it, and the watchdog reads it.
  private int serializing;
  private boolean timeoutThrown;
  private @Nullable Instant now;
  private @Nullable RandomGenerator random;
  private OptionalLong randomSeed = OptionalLong.empty();
  private @Nullable Object attachment;
  private @Nullable Participant participant;
  private @Nullable Locals locals;

  private Transaction(
      TransactionContext context, Attempt attempt, Origin origin, long nowNanos, long limitNanos) {
    this.context = context;
    this.attempt = attempt;
    this.origin = origin;
    this.startedNanos = nowNanos;
    this.limitNanos = limitNanos;
  }

  /** Binds a new transaction to this thread, until {@link #end}. */
  public static Transaction begin(
      TransactionContext context, Attempt attempt, Origin origin, long nowNanos, long limitNanos) {
    var txn = new Transaction(context, attempt, origin, nowNanos, limitNanos);
    txn.outer = CURRENT.get(); // A simulation runs one transaction in the middle of another.
    txn.thread = Thread.currentThread();
    CURRENT.set(txn);
    return txn;
  }

  /**
   * The gate of every manager operation: returns this thread's transaction if it may go on, and
   * throws if not.
   */
  public static Transaction current() {
    Transaction txn = CURRENT.get();
    if (txn == null) {
      throw new TransactionNotActiveException(
          "This thread has no transaction. Use managers and managed objects only in callbacks and tasks. In a room, pass a task to commit().");
    }
    txn.check();
    return txn;
  }

  public static @Nullable Transaction currentOrNull() {
    return CURRENT.get();
  }

  /**
   * Asks the store for the current transaction, if there is one. A failure dooms that transaction,
   * so that game code cannot swallow it.
   */
  public static <T extends @Nullable Object> T askStore(Supplier<T> question) {
    Transaction txn = currentOrNull();
    if (txn == null) {
      return question.get();
    }
    try {
      return txn.attempt.waitForStore(question);
    } catch (StoreUnavailableException | StoreFailedException failure) {
      throw txn.attempt.abort(failure);
    }
  }

  /** Throws unless this is the current transaction and may go on. */
  public void check() {
    if (thread != Thread.currentThread()) {
      throw new TransactionNotActiveException(
          "This reference or channel was kept from another transaction. Keep it in a managed object, not in a static field.");
    }
    if (serializing > 0) {
      throw new TransactionNotActiveException(
          "Managers cannot be used while an object is being serialized.");
    }
    if (!context.watched()) {
      expireIfLate();
    }
    Throwable cause = attempt.abortCause();
    if (cause instanceof TransactionTimeoutException timeout && !timeoutThrown) {
      timeoutThrown = true;
      throw timeout;
    }
    if (cause != null) {
      throw new TransactionNotActiveException("The transaction has been aborted.", cause);
    }
  }

  private void expireIfLate() {
    checkedAgeNanos = ageNanos();
    if (checkedAgeNanos > limitNanos()) {
      expire();
    }
  }

  /** Dooms it for taking too long. Any thread may call this. */
  public void expire() {
    if (attempt.abortCause() == null) {
      attempt.abort(
          new TransactionTimeoutException(
              "The transaction passed its time limit of %d ms.".formatted(limitNanos / 1_000_000)));
    }
  }

  /** Turns what has changed into the attempt's writes. */
  public void prepare() {
    runLocalActions();
    if (participant != null) {
      participant.beforeCommit();
      runLocalActions();
    }
    expireIfLate();
    check();
    objects.flush();
    context.loader().checkWrites(this);
    context.testHooks().beforeCommit(this);
  }

  private void runLocalActions() {
    if (locals != null) {
      locals.runActions(this);
    }
  }

  Locals locals() {
    if (locals == null) {
      locals = new Locals();
    }
    return locals;
  }

  /**
   * Whether a slice of work may go on. Waits for the store count for a little, so that a slice gets
   * more done than one miss, and still ends before it has lost many conflicts.
   */
  public boolean hasTimeLeftOf(long windowNanos) {
    return countedNanos() + uncountedNanos / WAIT_DISCOUNT < windowNanos
        && context.testHooks().allowsMoreWork(this);
  }

  public void end() {
    thread = null;
    CURRENT.set(outer);
    outer = null;
    locals = null;
    objects.clear(); // A reference kept in a static field must not keep all of these.
  }

  @Override
  public Object get(long id) {
    check();
    return objects.get(id);
  }

  @Override
  public void sawReference(long id) {
    attempt.sawReference(id);
  }

  @Override
  public void setSerializing(boolean started) {
    serializing += started ? 1 : -1;
  }

  public Attempt attempt() {
    return attempt;
  }

  public ObjectTable objects() {
    return objects;
  }

  /** The managers of this transaction's engine. */
  public ManagerLocator managers() {
    return context.managers();
  }

  public long newId() {
    return context.ids().next();
  }

  public Origin origin() {
    return origin;
  }

  /** Notes a listener, task or job that it is about to call. The first one names it. */
  public void runs(@Nullable Object gameCode) {
    if (code == null && gameCode != null) {
      code = gameCode.getClass();
    }
  }

  /** Lets the next listener, task or job name it, in place of any that it has called so far. */
  public void forgetCode() {
    code = null;
  }

  /** The class that it runs: the game's, or failing that, its origin's. */
  public Class<?> code() {
    return code == null ? origin.getClass() : code;
  }

  void setName(String given) {
    name = given.length() > MAX_NAME_LENGTH ? given.substring(0, MAX_NAME_LENGTH) : given;
  }

  /** What the game has named it, if anything. */
  public @Nullable String name() {
    return name;
  }

  /** Its origin's description, after its name if it has one. Any thread may call this. */
  public String describe() {
    String given = name;
    return given == null ? origin.describe() : given + " in " + origin.describe();
  }

  /** After {@link #prepare}, how long its game code took. This reads no clock. */
  public long checkedAgeNanos() {
    return checkedAgeNanos;
  }

  public long startedNanos() {
    return startedNanos;
  }

  public long ageNanos() {
    return context.clock().nanoTime() - startedNanos;
  }

  /** The age at which it times out, which grows by the time that does not count. */
  public long limitNanos() {
    return LongMath.saturatedAdd(limitNanos, uncountedNanos);
  }

  /** The part of its age that counts against its time limit. */
  public long countedNanos() {
    return ageNanos() - uncountedNanos;
  }

  /**
   * Does work of the engine's that is slow on purpose, such as hashing a password. The time that it
   * takes does not count against the limit, and a retry that asks for the same key gets the same
   * result at once.
   */
  public <T> T computeOnce(Object key, Class<T> type, Supplier<T> work) {
    return withoutCounting(
        () -> type.cast(origin.keptResults().computeIfAbsent(key, unused -> work.get())));
  }

  /** Stops the time limit's clock while {@code work} runs. Calls must not be nested. */
  public <T extends @Nullable Object> T withoutCounting(Supplier<T> work) {
    long before = uncountedNanos;
    long pausedNanos = context.clock().nanoTime();
    uncountedNanos = NO_LIMIT;
    try {
      return work.get();
    } finally {
      uncountedNanos = before + context.clock().nanoTime() - pausedNanos;
    }
  }

  /**
   * As {@link #computeOnce}, but frees the worker: the first call starts the work on {@code pool}
   * and aborts the attempt, and the event keeps its place in its queue until the work is done.
   *
   * @throws java.util.concurrent.RejectedExecutionException if the pool is full
   */
  public <T> T computeOn(Executor pool, Object key, Class<T> type, Supplier<T> work) {
    check();
    Map<Object, Object> kept = origin.keptResults();
    var result = (CompletableFuture<?>) kept.get(key);
    if (result == null) {
      checkState(
          kept.values().stream().filter(CompletableFuture.class::isInstance).count()
              < MAX_SUSPENSIONS,
          "A transaction may hash or check %s passwords and tokens, and each of its attempts must give the same ones. Spread them over tasks, and make random ones in an earlier transaction.",
          MAX_SUSPENSIONS);
      result = CompletableFuture.supplyAsync(work, pool);
      kept.put(key, result);
    }
    if (!result.isDone()) {
      throw attempt.abort(new Suspension(result));
    }
    try {
      return type.cast(result.join());
    } catch (CompletionException failed) {
      throw failed.getCause() instanceof RuntimeException cause ? cause : failed;
    }
  }

  public Instant now() {
    if (now == null) {
      now = Instant.ofEpochMilli(context.clock().wallMillis());
    }
    return now;
  }

  public RandomGenerator random() {
    if (random == null) {
      RandomGenerator chosen = context.testHooks().randomFor(this);
      if (chosen == null && randomSeed.isEmpty()) {
        randomSeed = OptionalLong.of(context.newSeed());
      }
      random = chosen != null ? chosen : new SplittableRandom(randomSeed.getAsLong());
    }
    return random;
  }

  /** What {@link #random} starts from, if that is decided yet. */
  public OptionalLong randomSeed() {
    return randomSeed;
  }

  /** Has {@link #random} repeat the numbers that an earlier attempt drew. */
  public void setRandomSeed(OptionalLong seed) {
    randomSeed = seed;
  }

  /** What the event being run wants its own layer to find again. */
  public @Nullable Object attachment() {
    return attachment;
  }

  public void attach(@Nullable Object value) {
    attachment = value;
  }

  public @Nullable Participant participant() {
    return participant;
  }

  public void join(Participant joining) {
    participant = joining;
  }

  TransactionContext context() {
    return context;
  }

  /**
   * Deserializes a stored object that the caller has read by itself. In a cluster this waits, as a
   * managed object does, for a node of the build that can read it.
   */
  public Object load(long id, byte[] bytes) {
    return context.loader().load(this, id, bytes).root();
  }

  public Serializer serializer() {
    return context.serializer();
  }
}
