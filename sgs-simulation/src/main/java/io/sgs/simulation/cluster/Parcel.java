package io.sgs.simulation.cluster;

import java.io.Serializable;
import java.util.List;

/** What passes between the world and a room, in a message or a task. It may hold no item. */
record Parcel(long number, List<Integer> items) implements Serializable {
  /** Takes the first item, if there is one. */
  static Parcel from(List<Integer> source, long number) {
    return new Parcel(number, source.isEmpty() ? List.of() : List.of(source.remove(0)));
  }
}
