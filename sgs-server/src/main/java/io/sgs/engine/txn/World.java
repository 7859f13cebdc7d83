package io.sgs.engine.txn;

import static java.util.Objects.requireNonNull;

import io.sgs.engine.runtime.Clock;
import io.sgs.engine.runtime.Platform;
import io.sgs.engine.serial.BuildGuard;
import io.sgs.engine.serial.ClassCatalog;
import io.sgs.engine.serial.Renames;
import io.sgs.engine.serial.Serializer;
import io.sgs.engine.store.SharedStore;
import io.sgs.engine.store.Store;
import io.sgs.engine.store.StoreFailedException;
import io.sgs.engine.store.StoreUnavailableException;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * What all of one engine's transactions share. The layers above register their parts here before
 * the first transaction, and find them again through the current one. That keeps the managers
 * stateless, so that several engines can share a JVM.
 */
public final class World {
  private final Clock clock;
  private final boolean watched;
  private final Serializer serializer;
  private final @Nullable BuildGuard buildGuard;
  private final ObjectIds ids;
  private final SplittableRandom random; // guarded by itself
  private final Map<Class<?>, Object> parts = new ConcurrentHashMap<>();
  private final Map<Byte, StoredRecord.Reader> recordReaders = new ConcurrentHashMap<>();
  private Interference interference = Interference.NONE; // set before the first transaction

  public World(
      Store store, Platform platform, ClassLoader gameLoader, Renames renames, int maxObjectBytes) {
    this.clock = platform;
    this.watched = platform.keepsRealTime();
    this.serializer = new Serializer(new StoredClasses(store), gameLoader, renames, maxObjectBytes);
    this.buildGuard =
        store instanceof SharedStore shared
            ? new BuildGuard(
                serializer, shared.node(), id -> askStore(() -> shared.classWriters(id)), platform)
            : null;
    this.ids = new ObjectIds(store);
    this.random = new SplittableRandom(platform.randomSeed());
  }

  public <T> void add(Class<T> type, T part) {
    parts.put(type, part);
  }

  public void addRecordType(byte tag, StoredRecord.Reader reader) {
    recordReaders.put(tag, reader);
  }

  public <T> T part(Class<T> type) {
    return type.cast(requireNonNull(parts.get(type)));
  }

  public void interfere(Interference interference) {
    this.interference = interference;
  }

  Interference interference() {
    return interference;
  }

  /** Whether a watchdog dooms late transactions, which spares each manager call a clock reading. */
  boolean isWatched() {
    return watched;
  }

  Clock clock() {
    return clock;
  }

  Serializer serializer() {
    return serializer;
  }

  /** Null unless the store is shared. */
  @Nullable BuildGuard buildGuard() {
    return buildGuard;
  }

  long newId() {
    return askStore(ids::next);
  }

  StoredRecord.@Nullable Reader recordReader(byte tag) {
    return tag < StoredRecord.FIRST_TAG ? null : recordReaders.get(tag);
  }

  RandomGenerator newRandom() {
    synchronized (random) {
      return random.split();
    }
  }

  /** Dooms the current transaction if the store fails, so that game code cannot swallow that. */
  private static <T extends @Nullable Object> T askStore(Supplier<T> question) {
    try {
      return question.get();
    } catch (StoreUnavailableException | StoreFailedException failure) {
      Transaction txn = Transaction.currentOrNull();
      throw txn == null ? failure : txn.attempt().abort(failure);
    }
  }

  private record StoredClasses(Store store) implements ClassCatalog {
    @Override
    public int idOf(byte[] description) {
      return askStore(() -> store.classId(description));
    }

    @Override
    public byte @Nullable [] description(int id) {
      return askStore(() -> store.classDescription(id));
    }
  }
}
