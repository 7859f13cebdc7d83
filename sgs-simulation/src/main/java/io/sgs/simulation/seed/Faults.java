package io.sgs.simulation.seed;

import io.sgs.simulation.history.Entry;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * Decides when faults strike. Each seed leaves some kinds out and multiplies others, because a run
 * with all of them seldom goes long enough without one to reach a deep state.
 */
public final class Faults {
  private static final List<Double> FACTORS = List.of(0.0, 0.0, 0.3, 1.0, 1.0, 4.0);

  private final Dice dice;
  private final List<Entry> history;
  private final Map<Fault, Double> chances = new EnumMap<>(Fault.class);
  private final Map<Fault, Integer> struck = new EnumMap<>(Fault.class);
  private boolean calm;

  public Faults(Dice dice, List<Entry> history) {
    this.dice = dice;
    this.history = history;
    for (Fault fault : Fault.values()) {
      double factor = dice.pick(FACTORS);
      if (factor > 0) {
        chances.put(fault, fault.chance * factor);
      }
    }
  }

  public boolean strikes(Fault fault) {
    Double chance = chances.get(fault);
    if (calm || chance == null || !dice.chance(chance)) {
      return false;
    }
    struck.merge(fault, 1, Integer::sum);
    history.add(new Entry.Note(fault.name()));
    return true;
  }

  public void leaveOut(Fault... kinds) {
    List.of(kinds).forEach(chances::remove);
  }

  public void stop() {
    calm = true;
    history.add(new Entry.Calmed());
  }

  public boolean haveStopped() {
    return calm;
  }

  public Map<Fault, Integer> struck() {
    return struck;
  }
}
