package io.sgs.engine.world;

import com.google.common.base.Ascii;
import io.sgs.engine.store.Key;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Collects problems, each with the number of records that have it and the first of those records.
 */
public final class ProblemCounts {
  /**
   * The number of problems is limited, because each of a game's exceptions may have its own
   * message.
   */
  private static final int MAX_FINDINGS = 1000;

  private static final int MAX_FINDING_LENGTH = 1000;

  private record Seen(long count, String first) {}

  private final Map<String, Seen> findings = new TreeMap<>();

  public void add(String finding, Key where) {
    String text = Ascii.truncate(finding, MAX_FINDING_LENGTH, "...");
    boolean hasRoom = findings.size() < MAX_FINDINGS || findings.containsKey(text);
    findings.compute(
        hasRoom ? text : "Others",
        (unused, seen) ->
            seen == null
                ? new Seen(1, ParsedRecord.label(where))
                : new Seen(seen.count + 1, seen.first));
  }

  public boolean isEmpty() {
    return findings.isEmpty();
  }

  public List<String> lines() {
    var lines = new ArrayList<String>();
    findings.forEach(
        (finding, seen) ->
            lines.add(
                seen.count == 1
                    ? "%s (%s)".formatted(finding, seen.first)
                    : "%s (%s and %d more)".formatted(finding, seen.first, seen.count - 1)));
    return lines;
  }
}
