package io.sgs.wire.rooms;

import io.sgs.wire.MalformedFrameException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the state packets that follow one welcome. {@link StateEncoder} has the design. */
public final class StateDecoder {
  private static final int MISSED_MASK = (1 << StateEncoder.MAX_IN_FLIGHT) - 1;

  /** What a packet has changed. A null state means that the entity with this id is gone. */
  public record Change(int id, @Nullable EntityState state) {}

  /**
   * One state packet.
   *
   * @param lost how many packets before it never came, or came too late
   * @param base the newest packet that the server knew the client to have
   * @param heldMillis for how long the server had known that
   * @param complete whether the entities that it leaves out are unchanged
   */
  public record Packet(
      long lost,
      long base,
      long heldMillis,
      StateEncoder.Header header,
      boolean complete,
      List<Change> changes) {}

  private record Received(long packet, EntityState state) {}

  private final Schema schema;

  /** For each index, oldest first, the states that the server may still use as a baseline. */
  private final Map<Integer, ArrayDeque<Received>> histories = new HashMap<>();

  private long newest;
  private int missed;

  public StateDecoder(Schema schema) {
    this.schema = schema;
  }

  public long newest() {
    return newest;
  }

  /** As {@link InputPacket#missed}. */
  public int missed() {
    return missed;
  }

  /** The newest state of every entity that the client knows. */
  public List<EntityState> entities() {
    return histories.values().stream().map(history -> history.getLast().state).toList();
  }

  /**
   * Returns null for a packet that is no newer than the last. After a throw it is of no more use.
   */
  public @Nullable Packet read(PacketReader in) {
    long number = in.readUnsigned();
    if (number <= newest) {
      return null;
    }
    long base = number - in.readBelow(StateEncoder.MAX_IN_FLIGHT + 1);
    if (base < 0 || base > newest) {
      throw new MalformedFrameException("A state packet builds on one that never came.");
    }
    long tick = in.readUnsigned();
    long lastInput = in.readUnsigned();
    int flags = in.readByte();
    long heldMillis = in.readUnsigned();
    var changes = new ArrayList<Change>();
    for (int index = 0; in.hasMore(); index++) {
      index += in.readBelow(Packets.INDEXES - index);
      readEntry(in, index, number, base, changes);
    }
    int lost = (int) (number - newest - 1);
    missed = (missed << (lost + 1) | ((1 << lost) - 1)) & MISSED_MASK;
    newest = number;
    var header = new StateEncoder.Header(tick, lastInput, flags & ~StateEncoder.PARTIAL);
    return new Packet(lost, base, heldMillis, header, (flags & StateEncoder.PARTIAL) == 0, changes);
  }

  private void readEntry(PacketReader in, int index, long number, long base, List<Change> changes) {
    ArrayDeque<Received> history = histories.computeIfAbsent(index, first -> new ArrayDeque<>(4));
    Received latest = history.peekLast();
    Received baseline = baselineOf(history, base);
    int head = in.readBelow((1 << Packets.MAX_FIELDS) + StateEncoder.CHANGE);
    EntityState state = null;
    if (head == StateEncoder.ARRIVAL) {
      state = readFields(in, readArrival(in, index), in.readBelow(1 << Packets.MAX_FIELDS));
    } else if (head != StateEncoder.REMOVAL && baseline != null) {
      state = readFields(in, baseline.state, head - StateEncoder.CHANGE);
    } else if (head != StateEncoder.REMOVAL) {
      throw new MalformedFrameException("A state packet changes an entity that never came.");
    }
    if (latest != null && (state == null || state.id() != latest.state.id())) {
      changes.add(new Change(latest.state.id(), null));
    }
    if (state == null) {
      histories.remove(index);
    } else {
      history.addLast(new Received(number, state));
      changes.add(new Change(state.id(), state));
    }
  }

  /** Forgets the states before the baseline, since later packets never have an earlier base. */
  private static @Nullable Received baselineOf(ArrayDeque<Received> history, long base) {
    Received baseline = null;
    while (!history.isEmpty() && history.getFirst().packet <= base) {
      baseline = history.removeFirst();
    }
    if (baseline != null) {
      history.addFirst(baseline);
    }
    return baseline;
  }

  private EntityState readArrival(PacketReader in, int index) {
    int id = in.readBelow(Packets.GENERATIONS) << Packets.INDEX_BITS | index;
    Kind kind = schema.entities().get(in.readBelow(schema.entities().size()));
    int flags = in.readByte();
    var zeros = new Object[kind.fields().size()];
    Arrays.setAll(
        zeros, i -> kind.fields().get(i).type() == FieldSpec.Type.TEXT ? "" : (Object) 0L);
    return new EntityState(id, kind, (flags & 1) != 0, flags >> 1, zeros);
  }

  private static EntityState readFields(PacketReader in, EntityState from, int mask) {
    Object[] values = from.values().clone();
    if (mask >> values.length != 0) {
      throw new MalformedFrameException("A state packet changes a field that does not exist.");
    }
    for (; mask != 0; mask &= mask - 1) {
      int i = Integer.numberOfTrailingZeros(mask);
      values[i] =
          values[i] instanceof Long number ? (Object) (number + in.readSigned()) : in.readText();
    }
    return new EntityState(from.id(), from.kind(), from.owned(), from.jumps(), values);
  }
}
