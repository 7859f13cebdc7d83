package io.sgs.example.skirmish;

import io.sgs.records.MapKind;
import io.sgs.records.Refusal;
import java.io.Serializable;
import java.util.List;

/** A player's gold, which the market takes, and their rating, which the queue goes by. */
record Profile(long gold, int rating) implements Serializable {
  /** A map for each player, with one entry under {@link #KEY}. */
  static final MapKind<Profile> PROFILES = MapKind.of("profile", Profile.class);

  static final String KEY = "me";
  static final Profile NEWCOMER = new Profile(0, 1000);

  static Profile of(String player) {
    Profile stored = PROFILES.map(player).get(KEY);
    return stored == null ? NEWCOMER : stored;
  }

  /** Adds gold, or takes it if the amount is negative. Returns what the player then has. */
  static long addGold(String player, long amount) {
    Profile before = of(player);
    long gold = before.gold + amount;
    if (gold < 0) {
      throw new Refusal("too_poor", "That takes %d more gold.".formatted(-gold));
    }
    PROFILES.map(player).put(KEY, new Profile(gold, before.rating));
    return gold;
  }

  static void addRating(String player, int change) {
    Profile before = of(player);
    PROFILES.map(player).put(KEY, new Profile(before.gold, before.rating + change));
  }

  static int averageRating(List<String> players) {
    return (int)
        players.stream().mapToInt(player -> of(player).rating).average().orElse(NEWCOMER.rating);
  }
}
