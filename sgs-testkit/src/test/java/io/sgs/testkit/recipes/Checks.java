package io.sgs.testkit.recipes;

import io.sgs.accounts.Accounts;
import io.sgs.records.Refusal;

final class Checks {
  private Checks() {}

  static void require(boolean condition, String code) {
    if (!condition) {
      throw new Refusal(code);
    }
  }

  static void requireOther(String me, String player) {
    require(!player.equals(me), "yourself");
    require(Accounts.get().find(player) != null, "no_such_player");
  }
}
