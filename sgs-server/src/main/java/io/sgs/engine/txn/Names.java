package io.sgs.engine.txn;

import com.google.common.primitives.Longs;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Version;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One space of names, each bound to a non-zero number: usually an object's id. */
public record Names(Space space) {
  public static final long UNBOUND = 0;

  public long get(Transaction txn, String name) {
    byte[] bytes = txn.attempt().read(Key.named(space, name));
    return bytes == null ? UNBOUND : Longs.fromByteArray(bytes);
  }

  public void set(Transaction txn, String name, long id) {
    txn.attempt().write(Key.named(space, name), Longs.toByteArray(id));
  }

  public void remove(Transaction txn, String name) {
    txn.attempt().write(Key.named(space, name), null);
  }

  public @Nullable String next(Transaction txn, @Nullable String name) {
    KeyRange all = KeyRange.under(space, 0);
    List<Version> next =
        txn.attempt().scan(name == null ? all : all.after(Key.named(space, name)), 1);
    return next.isEmpty() ? null : next.get(0).key().name();
  }
}
