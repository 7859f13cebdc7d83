package io.sgs.example.snowman;

import java.io.Serializable;
import java.util.Comparator;

/** A name's wins and losses. Better scores sort first. */
record Score(String name, int wins, int losses) implements Comparable<Score>, Serializable {
  private static final Comparator<Score> ORDER =
      Comparator.comparingInt(Score::wins)
          .reversed()
          .thenComparingInt(Score::losses)
          .thenComparing(Score::name);

  Score after(boolean won) {
    return won ? new Score(name, wins + 1, losses) : new Score(name, wins, losses + 1);
  }

  @Override
  public int compareTo(Score other) {
    return ORDER.compare(this, other);
  }
}
