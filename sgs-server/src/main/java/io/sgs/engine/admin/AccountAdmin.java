package io.sgs.engine.admin;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an operator can do with accounts. It is a manager, and each call needs a transaction. */
public interface AccountAdmin {
  /** A player who is not banned has no {@code banReason}, and a permanent ban has no end. */
  record Row(
      String id,
      String displayName,
      @Nullable String loginName,
      boolean online,
      @Nullable String banReason,
      @Nullable Long banEndMillis) {}

  /** The players with this id or login name, then those whose display names start with the text. */
  List<Row> search(String text);

  /**
   * Bans a player, for good if there is no end.
   *
   * @throws io.sgs.app.RollbackException if there is no such player, or the reason does not fit
   */
  void ban(String player, String reason, @Nullable Instant end);

  void unban(String player);
}
