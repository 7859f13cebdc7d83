package io.sgs.engine.world;

import static java.util.Objects.requireNonNull;

import io.sgs.engine.schedule.RetryPolicy;
import io.sgs.engine.serial.Compatibility;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Version;
import io.sgs.engine.txn.StoredRecord;
import io.sgs.engine.txn.Transaction;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A migration that visits objects in the order of their ids. Its cursor is the next id, and the id
 * at which the objects that it made itself begin.
 */
record EachObjectMigration<T>(Class<T> type, Consumer<? super T> change) implements MigrationStep {
  // A slice ends at the first of these limits that it reaches. They are low, because the game's own
  // code adds an unknown amount of work.
  private static final int MAX_CHANGED = 256;
  private static final int MAX_CHANGED_BYTES = 1 << 20;
  private static final int MAX_SEEN = 16_384;

  @Override
  public @Nullable String slice(Transaction txn, @Nullable String cursor, Context context)
      throws IOException {
    long next = cursor == null ? 0 : Long.parseLong(cursor.substring(0, cursor.indexOf(' ')));
    long end =
        cursor == null ? txn.newId() : Long.parseLong(cursor.substring(cursor.indexOf(' ') + 1));
    int seen = 0;
    int changed = 0;
    long changedBytes = 0;
    while (true) {
      // Earlier slices are durable, and nothing else runs, so the store is up to date.
      List<Version> page =
          context.store().page(new KeyRange(Key.of(Space.OBJECT, next), Key.of(Space.OBJECT, end)));
      if (page.isEmpty()) {
        return null;
      }
      for (Version stored : page) {
        byte[] bytes = requireNonNull(stored.bytes());
        if (visit(txn, stored.key().number(), bytes, context.build())) {
          changed++;
          changedBytes += bytes.length;
        }
        next = stored.key().number() + 1;
        context.progress().advance(1);
        if (++seen == MAX_SEEN
            || changed == MAX_CHANGED
            || changedBytes >= MAX_CHANGED_BYTES
            || !txn.hasTimeLeftOf(TimeUnit.MILLISECONDS.toNanos(100))) {
          return next + " " + end;
        }
      }
    }
  }

  private boolean visit(Transaction txn, long id, byte[] bytes, Compatibility build)
      throws IOException {
    if (bytes[0] >= StoredRecord.FIRST_TAG) {
      return false;
    }
    Class<?> stored = build.rootType(bytes);
    if (stored == null || !type.isAssignableFrom(stored)) {
      return false;
    }
    try {
      Object object = txn.objects().find(id);
      if (type.isInstance(object)) {
        change.accept(type.cast(object));
        txn.objects().rewrite(id);
      }
      return true;
    } catch (RuntimeException failure) {
      throw RetryPolicy.isRetryable(failure)
          ? failure
          : new UpgradeException("at object " + id, failure);
    }
  }
}
