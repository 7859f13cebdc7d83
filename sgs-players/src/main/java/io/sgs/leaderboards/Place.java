package io.sgs.leaderboards;

import io.sgs.app.ManagedObject;
import java.io.Serializable;

/** What finds a player in a {@link RankTree}. Stored. */
final class Place implements ManagedObject, Serializable {
  private static final long serialVersionUID = 1;

  long key;

  /** Orders the players who have one key. A later arrival has a greater serial. */
  long serial;

  Place(long key, long serial) {
    this.key = key;
    this.serial = serial;
  }
}
