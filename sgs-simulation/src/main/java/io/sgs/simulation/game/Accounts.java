package io.sgs.simulation.game;

import io.sgs.simulation.history.Op;

/** Transfers within small banks, whose totals never change. */
final class Accounts {
  private static final int BANKS = 2;
  private static final int PER_BANK = 3;
  private static final long OPENING_BALANCE = 1000;

  private Accounts() {}

  static void create(Turn turn) {
    for (int i = 0; i < BANKS * PER_BANK; i++) {
      turn.cells.bind(name(i / PER_BANK, i), Long.toString(OPENING_BALANCE), null);
    }
  }

  static void transfer(Turn turn) {
    int bank = turn.dice.below(BANKS);
    int from = turn.dice.below(PER_BANK);
    int amount = turn.dice.between(1, 1_000_000);
    add(turn, name(bank, from), -amount);
    add(turn, name(bank, from + turn.dice.between(1, PER_BANK - 1)), amount);
  }

  static void audit(Turn turn) {
    int bank = turn.dice.below(BANKS);
    long total = 0;
    for (int i = 0; i < PER_BANK; i++) {
      total += Long.parseLong(turn.cells.get(name(bank, i)).text);
    }
    turn.did(new Op.Total("bank " + bank, total, PER_BANK * OPENING_BALANCE));
  }

  private static void add(Turn turn, String name, long amount) {
    Cells.Cell account = turn.cells.get(name);
    turn.cells.change(name, account, Long.toString(Long.parseLong(account.text) + amount));
  }

  private static String name(int bank, int account) {
    return "bank" + bank + "." + account % PER_BANK;
  }
}
