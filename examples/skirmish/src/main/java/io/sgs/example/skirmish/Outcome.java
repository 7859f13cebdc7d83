package io.sgs.example.skirmish;

import io.sgs.accounts.Accounts;
import io.sgs.app.Task;
import java.io.Serializable;
import java.util.List;

/**
 * Pays those who were in a match when its time was up. The room commits this task, so it takes
 * effect exactly once, whenever the server crashes.
 */
record Outcome(long match, int orangeScore, int blueScore, List<String> orange, List<String> blue)
    implements Task, Serializable {
  static final int GOLD_FOR_A_WIN = 10;
  static final int GOLD_FOR_PLAYING = 5;

  /** The most that one match changes a rating by. */
  private static final int ELO_K = 32;

  @Override
  public void run() {
    Lineup lineup = Lineup.LINEUPS.get(match);
    if (lineup == null || !lineup.ranked()) {
      return;
    }
    int change = orangeRatingChange();
    pay(orange, orangeScore, orangeScore > blueScore, change);
    pay(blue, blueScore, blueScore > orangeScore, -change);
  }

  /** Elo's rule. A team with no opponents has shown nothing. */
  private int orangeRatingChange() {
    if (orange.isEmpty() || blue.isEmpty()) {
      return 0;
    }
    int lead = Profile.averageRating(orange) - Profile.averageRating(blue);
    double expected = 1 / (1 + Math.pow(10, -lead / 400.0));
    double actual = (1 + Integer.signum(orangeScore - blueScore)) / 2.0;
    return (int) Math.round(ELO_K * (actual - expected));
  }

  private static void pay(List<String> team, int score, boolean won, int ratingChange) {
    for (String player : team) {
      // The player may have deleted their account since the room's tick.
      if (Accounts.get().find(player) != null) {
        Ranks.WEEKLY.submit(player, score);
        Profile.addGold(player, won ? GOLD_FOR_A_WIN : GOLD_FOR_PLAYING);
        Profile.addRating(player, ratingChange);
      }
    }
  }
}
