package io.sgs.engine.commit;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The latest refusals, for running attempts to check themselves against. */
final class RecentUndoings {
  private static final int MAX_SIZE = 100_000;

  // Guarded by the commit lock.
  private final ArrayDeque<Undoing> undoings = new ArrayDeque<>();
  private long size;

  void add(Undoing undoing) {
    while (size > MAX_SIZE) {
      size -= undoings.removeFirst().size();
    }
    undoings.addLast(undoing);
    size += undoing.size();
  }

  /** Returns null if some of them are forgotten. */
  @Nullable List<Undoing> last(int count) {
    if (count > undoings.size()) {
      return null;
    }
    var last = new ArrayList<Undoing>(count);
    for (Iterator<Undoing> latest = undoings.descendingIterator(); last.size() < count; ) {
      last.add(latest.next());
    }
    return last;
  }
}
