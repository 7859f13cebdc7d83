package io.sgs.engine.txn;

import static java.util.Objects.requireNonNull;

import io.sgs.app.ManagedObject;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Version;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Walks the managed objects that the game and its services have stored, in the order of their ids.
 * It passes over sessions, channels, boxes, and rooms, and the parts of collections and mirrored
 * maps, and deserializes nothing.
 */
public final class GameObjects {
  private static final int MAX_PAGE = 16;
  private static final KeyRange ALL = KeyRange.all(Space.OBJECT);
  private static final Set<String> PACKAGES_WITH_PARTS =
      Set.of(
          "io.sgs.app.util",
          "io.sgs.records",
          "io.sgs.tables",
          "io.sgs.matchmaking",
          "io.sgs.leaderboards",
          "io.sgs.engine.accounts",
          "io.sgs.engine.rooms");

  private GameObjects() {}

  /** Returns the least id above {@code id}, the transaction's own changes included. */
  public static OptionalLong after(Transaction txn, long id) {
    Long created = txn.objects().createdGameObjects().higher(id);
    Key end = created == null ? ALL.to() : Key.of(Space.OBJECT, created);
    var rest = new KeyRange(Key.of(Space.OBJECT, id).successor(), end);
    // The first page is one record, so that most steps conflict with nothing beyond their answer.
    for (int limit = 1; rest.from().compareTo(end) < 0; limit = Math.min(2 * limit, MAX_PAGE)) {
      List<Version> page = txn.attempt().scan(rest, limit);
      for (Version stored : page) {
        byte[] bytes = requireNonNull(stored.bytes());
        if (bytes[0] < StoredRecord.FIRST_TAG
            && includes(txn.serializer().rootType(bytes))
            && !txn.objects().hasRemoved(stored.key().number())) {
          return OptionalLong.of(stored.key().number());
        }
      }
      if (page.size() < limit) {
        break;
      }
      txn.check();
      rest = rest.after(page.get(limit - 1).key());
    }
    return created == null ? OptionalLong.empty() : OptionalLong.of(created);
  }

  static boolean includes(@Nullable Class<?> root) {
    return root != null
        && ManagedObject.class.isAssignableFrom(root)
        && !StoredRecord.class.isAssignableFrom(root)
        && (Modifier.isPublic(root.getModifiers())
            || !PACKAGES_WITH_PARTS.contains(root.getPackageName()));
  }
}
