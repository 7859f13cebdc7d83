package io.sgs.engine.accounts;

import io.sgs.accounts.AccountBan;
import io.sgs.accounts.Accounts;
import io.sgs.app.AppContext;
import io.sgs.app.OnlinePlayers;
import io.sgs.engine.admin.AccountAdmin;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gives the console its view of accounts. */
record OperatorActions(Accounts accounts, Directory directory) implements AccountAdmin {
  private static final int MAX_ROWS = 50;

  @Override
  public List<Row> search(String text) {
    var found = new LinkedHashSet<@Nullable StoredAccount>();
    found.add(directory.withId(text));
    found.add(directory.withLoginName(text));
    found.add(StoredAccount.named(text));
    if (DisplayNames.isAllowed(text)) {
      found.addAll(StoredAccount.namedFrom(text, MAX_ROWS));
    }
    return found.stream().filter(Objects::nonNull).map(OperatorActions::rowOf).toList();
  }

  private static Row rowOf(StoredAccount account) {
    AccountBan ban = account.ban();
    return new Row(
        account.id,
        account.displayName(),
        account.loginName(),
        AppContext.getManager(OnlinePlayers.class).find(account.id) != null,
        ban == null ? null : ban.reason(),
        ban == null || ban.end() == null ? null : ban.end().toEpochMilli());
  }

  @Override
  public void ban(String player, String reason, @Nullable Instant end) {
    accounts.ban(player, new AccountBan(reason, end));
  }

  @Override
  public void unban(String player) {
    accounts.unban(player);
  }
}
