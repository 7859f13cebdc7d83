package io.sgs.example.skirmish;

import io.sgs.app.Task;
import io.sgs.records.MapKind;
import java.io.Serializable;

/**
 * How a match ended, and the task that stores that.
 *
 * @param itemsMade the match's items are numbered from 1 to this, so an audit knows which exist
 */
public record Result(long match, int orange, int blue, int itemsMade)
    implements Task, Serializable {
  /** Its one map is named {@code all}, and has each result under its match's id. */
  public static final MapKind<Result> RESULTS = MapKind.of("results", Result.class);

  @Override
  public void run() {
    RESULTS.map("all").put(Long.toString(match), this);
  }
}
