package io.sgs.simulation;

import com.google.common.base.Ascii;
import com.google.common.base.Throwables;
import io.sgs.simulation.check.Violation;
import io.sgs.simulation.history.Entry;
import io.sgs.simulation.seed.Fault;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What became of one seed. */
public record Outcome(
    long seed, List<Entry> history, Map<Fault, Integer> faults, Optional<Violation> violation) {
  private static final int ENTRIES_SHOWN = 12;
  private static final int LINE_LENGTH = 600;

  public long commits() {
    return history.stream().filter(Entry.Committed.class::isInstance).count();
  }

  /** Says what went wrong and how to see it again. */
  public String report() {
    Violation found = violation.orElseThrow();
    var text = new StringBuilder("Seed %d failed: %s%n".formatted(seed, cut(found.message())));
    for (int i = Math.max(0, found.position() - ENTRIES_SHOWN); i <= found.position(); i++) {
      text.append("%6d %s%n".formatted(i, cut(history.get(i).toString())));
    }
    if (history.get(found.position()) instanceof Entry.Broke broke) {
      text.append(Throwables.getStackTraceAsString(broke.cause()));
    }
    return text + "Replay it with: bin/sgs simulate --seed " + seed + " --trace";
  }

  private static String cut(String line) {
    return Ascii.truncate(line, LINE_LENGTH, "...");
  }
}
