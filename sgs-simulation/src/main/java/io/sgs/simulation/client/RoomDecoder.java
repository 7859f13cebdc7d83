package io.sgs.simulation.client;

import static io.sgs.simulation.client.RoomNumbers.signed;
import static io.sgs.simulation.client.RoomNumbers.small;
import static io.sgs.simulation.client.RoomNumbers.unsigned;

import io.sgs.simulation.history.Entry;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Decodes the state packets of one generation, as "State" in docs/reference/rooms-protocol.md says.
 */
final class RoomDecoder {
  private static final int MAX_BYTES = 1100;
  private static final int MASK_BITS = 30;
  private static final int INDEXES = 65_536;
  private static final int PARTIAL = 128;

  private record State(int id, RoomKind kind, boolean owned, List<Object> values, String text) {}

  private final int connection;
  private final List<RoomKind> kinds;
  private final BitSet taken = new BitSet();

  /** For each index, its entity's states by the numbers of the packets that gave them. */
  private final Map<Integer, NavigableMap<Integer, State>> entities = new HashMap<>();

  private int newest;

  RoomDecoder(int connection, List<RoomKind> kinds) {
    this.connection = connection;
    this.kinds = kinds;
  }

  int newest() {
    return newest;
  }

  long missedMask() {
    long mask = 0;
    for (int bit = 0; bit < MASK_BITS && newest - 1 - bit > 0; bit++) {
      mask |= taken.get(newest - 1 - bit) ? 0 : 1L << bit;
    }
    return mask;
  }

  /** Takes a packet after its generation. Returns null if it is late, or says nothing. */
  Entry.@Nullable Decoded decode(ByteBuffer in) {
    if (2 + in.remaining() > MAX_BYTES) {
      throw new IllegalStateException("A state packet has " + (2 + in.remaining()) + " bytes.");
    }
    int number = small(in);
    if (number <= newest) {
      return null;
    }
    newest = number;
    taken.set(number);
    int base = number - small(in);
    long tick = unsigned(in);
    unsigned(in); // The client neither predicts nor measures its round trip.
    boolean complete = (in.get() & PARTIAL) == 0;
    unsigned(in);

    var shown = new HashMap<Integer, String>();
    for (int index = -1; in.hasRemaining(); ) {
      index += 1 + small(in);
      long head = unsigned(in);
      if (head == 0) {
        entities.remove(index);
      } else {
        State state = head == 1 ? readWhole(in, index) : readFields(in, at(index, base), head - 2);
        entities.computeIfAbsent(index, first -> new TreeMap<>()).put(number, state);
        shown.put(state.id, state.text);
      }
    }
    if (complete) {
      for (NavigableMap<Integer, State> states : entities.values()) {
        State state = states.lastEntry().getValue();
        shown.put(state.id, state.text);
      }
    } else if (shown.isEmpty()) {
      return null;
    }
    State room = at(0, number);
    long run = (Long) room.values.get(room.kind.placeOf("run"));
    return new Entry.Decoded(connection, run, tick, complete, shown);
  }

  private State readWhole(ByteBuffer in, int index) {
    int id = small(in) * INDEXES + index;
    RoomKind kind = kinds.get(small(in));
    boolean owned = (in.get() & 1) != 0;
    if (entities.containsKey(index) && at(index, newest).id != id) {
      entities.remove(index);
    }
    return readFields(in, new State(id, kind, owned, kind.zeros(), ""), unsigned(in));
  }

  /** Returns an entity as the last packet up to {@code number} left it. */
  private State at(int index, int number) {
    NavigableMap<Integer, State> states = entities.get(index);
    Map.Entry<Integer, State> found = states == null ? null : states.floorEntry(number);
    if (found == null) {
      throw new IllegalStateException(
          "Client %d has no baseline for index %d in packet %d."
              .formatted(connection, index, newest));
    }
    return found.getValue();
  }

  private static State readFields(ByteBuffer in, State baseline, long mask) {
    var values = new ArrayList<>(baseline.values);
    for (int place = 0; place < values.size(); place++) {
      if ((mask >> place & 1) != 0) {
        values.set(
            place,
            values.get(place) instanceof Long before ? before + signed(in) : RoomNumbers.text(in));
      }
    }
    String text = (baseline.owned ? "own " : "") + baseline.kind.describe(values);
    return new State(baseline.id, baseline.kind, baseline.owned, values, text);
  }
}
