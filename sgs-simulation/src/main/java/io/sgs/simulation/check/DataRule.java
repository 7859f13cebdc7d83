package io.sgs.simulation.check;

import io.sgs.simulation.history.Attempt;
import io.sgs.simulation.history.Entry;
import io.sgs.simulation.history.Op;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Each commit read what the commits before it wrote, across crashes. Even an attempt that came to
 * nothing saw a whole state.
 */
final class DataRule implements Rule {
  private final TreeMap<String, String> values = new TreeMap<>();

  @Override
  public void see(Entry entry) {
    if (entry instanceof Entry.Attempted attempted) {
      for (Op op : attempted.attempt().ops()) {
        if (op instanceof Op.Total total) {
          Breach.unless(total.found() == total.constant(), "No serial order gives %s.", total);
        }
      }
    }
  }

  @Override
  public void replay(Attempt attempt, Op op) {
    if (op instanceof Op.Read read) {
      expect(op, read.value(), values.get(read.name()));
    } else if (op instanceof Op.NextName next) {
      expect(
          op,
          next.found(),
          next.after() == null ? values.ceilingKey("") : values.higherKey(next.after()));
    } else if (op instanceof Op.Write write) {
      values.compute(write.name(), (name, old) -> write.value());
    }
  }

  private static void expect(Op op, @Nullable String found, @Nullable String serial) {
    Breach.unless(
        Objects.equals(found, serial),
        "Not serializable: %s, where commit order gives %s.",
        op,
        serial);
  }
}
