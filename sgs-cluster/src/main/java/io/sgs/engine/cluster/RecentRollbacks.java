package io.sgs.engine.cluster;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The latest rollbacks, for running attempts to check. The commit lock guards it. */
final class RecentRollbacks {
  private static final int MAX_SIZE = 100_000;

  private final ArrayDeque<Rollback> rollbacks = new ArrayDeque<>();
  private long size;

  void add(Rollback rollback) {
    while (size > MAX_SIZE) {
      size -= rollbacks.removeFirst().size();
    }
    rollbacks.addLast(rollback);
    size += rollback.size();
  }

  /** Returns null if some of them are forgotten. */
  @Nullable List<Rollback> last(int count) {
    if (count > rollbacks.size()) {
      return null;
    }
    var last = new ArrayList<Rollback>(count);
    for (Iterator<Rollback> latest = rollbacks.descendingIterator(); last.size() < count; ) {
      last.add(latest.next());
    }
    return last;
  }
}
