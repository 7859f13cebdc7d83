package io.sgs.testkit.recipes;

import io.sgs.records.Api;
import io.sgs.records.Events;
import io.sgs.records.Feature;
import io.sgs.records.Request;
import io.sgs.tables.Query;
import io.sgs.tables.Table;
import java.io.Serializable;
import java.util.List;

final class Wallets implements Feature {
  /** One change to a wallet. A player's newest line has their balance. */
  record Line(String player, long number, long change, long balance, String reason)
      implements Serializable {}

  record Pay(String player, int coins) implements Request<Void> {}

  record Statement() implements Request<List<Line>> {}

  static final int KEPT_LINES = 50;
  static final long MAX_COINS = 1_000_000_000_000L;
  static final Table<Line> LINES = Table.of("wallets", Line.class, "player", "number");

  @Override
  public void declare(Api api) {
    api.include(LINES);
    api.event(Line.class);
    api.handle(Pay.class, (session, it) -> pay(session.getName(), it.player(), it.coins()));
    api.answer(
        Statement.class, (session, it) -> linesOf(session.getName()).page(null, KEPT_LINES).rows());
  }

  static void pay(String me, String other, int coins) {
    Checks.requireOther(me, other);
    Checks.require(coins > 0, "bad_amount");
    change(me, -coins, "to " + other);
    change(other, coins, "from " + me);
  }

  static void change(String player, long coins, String reason) {
    Line last = linesOf(player).first();
    long number = last == null ? 0 : last.number() + 1;
    long balance = Math.addExact(last == null ? 0 : last.balance(), coins);
    Checks.require(balance >= 0, "too_few_coins");
    Checks.require(balance <= MAX_COINS, "wallet_full");
    var line = new Line(player, number, coins, balance, reason);
    LINES.put(line);
    LINES.remove(player, number - KEPT_LINES);
    Events.send(player, line);
  }

  private static Query<Line> linesOf(String player) {
    return LINES.by("player", "number").equalTo(player).descending();
  }
}
