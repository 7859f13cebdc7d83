package io.sgs.wire.rooms;

import io.sgs.wire.MalformedFrameException;
import java.util.ArrayList;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Writes the state packets for one client.
 *
 * <h2>Design</h2>
 *
 * <p>Any packet may be lost, and none is sent again. So each entity is written as its difference
 * from its <em>baseline</em>: what the newest acknowledged packet that had this entity said of it.
 * The client can find the same baseline, because it ignores packets that come out of order, says
 * exactly which ones it missed, and is told in each packet how far the server has heard that.
 *
 * <p>An entity is left out only if its baseline is as new as its last change. Every later packet
 * then said the same, so the client is right whichever of them it got. An entity with no baseline
 * is written in full, and a removal is written until it is acknowledged.
 *
 * <p>When the client must not build on what it has, the baseline is dropped, along with whatever
 * the packets in flight would make of it. That happens when another entity takes the index, when
 * the entity leaves the view, and when the client's right to its private fields changes.
 *
 * <p>If all does not fit one packet, each entity that is left out gains priority, and the packet is
 * marked as partial. The baselines are per entity, so one that waits never goes back in time.
 */
public final class StateEncoder {
  /** An acknowledgement's mask of missed packets covers all that can be in flight. */
  static final int MAX_IN_FLIGHT = 30;

  static final int REMOVAL = 0;
  static final int ARRIVAL = 1;
  static final int CHANGE = 2;
  static final int PARTIAL = 0x80;

  private static final int NO_BASELINE = -1;
  private static final int GONE = -1;
  private static final int MAX_GAP_BYTES = 3;
  private static final long PROBE_NANOS = TimeUnit.SECONDS.toNanos(1);

  /** An index of which the client knows, or is about to. */
  private static final class Tracked {
    final EntityHistory entity;
    final int index;
    int id = GONE;
    int audience;
    int jumps;
    long firstPacket; // Acknowledgements of earlier packets give no baseline.
    long baseline = NO_BASELINE; // The client has the values of this tick.
    boolean wasSent;
    boolean chosen;
    int bytes;
    float weight;
    float priority;

    Tracked(EntityHistory entity) {
      this.entity = entity;
      this.index = entity.index;
    }

    boolean isDue() {
      return baseline == NO_BASELINE || entity.hasChangedSince(baseline, audience);
    }
  }

  private final int generation;
  private final SentPackets sent = new SentPackets();
  private long probe; // This is the number of the last probe.
  private long probedNanos;

  // Both lists are in the order of their indexes. A tick's view is merged from one into the other.
  private ArrayList<Tracked> tracked = new ArrayList<>();
  private ArrayList<Tracked> merged = new ArrayList<>();
  private int nextTracked;

  public StateEncoder(int generation) {
    this.generation = generation;
  }

  /** Takes a client's acknowledgement. One that is no newer than the last changes nothing. */
  public void acknowledge(long number, int missed, long arrivedNanos) {
    if (number > sent.newest) {
      throw new MalformedFrameException("The client acknowledged a packet that was never sent.");
    }
    if (number <= sent.acknowledged) {
      return;
    }
    for (long each = sent.acknowledged + 1; each <= number; each++) {
      if (each == number || (missed >> (int) (number - 1 - each) & 1) == 0) {
        setBaselines(each);
      }
    }
    sent.acknowledge(number, arrivedNanos);
  }

  private void setBaselines(long number) {
    SentPackets.Sent packet = sent.get(number);
    int at = 0;
    for (int i = 0; i < tracked.size() && at < packet.size; i++) {
      Tracked each = tracked.get(i);
      while (at < packet.size && packet.indexes[at] < each.index) {
        at++;
      }
      if (at < packet.size && packet.indexes[at] == each.index && number >= each.firstPacket) {
        each.baseline = Math.max(each.baseline, packet.tick);
      }
    }
  }

  /**
   * Adds an entity to this tick's view. Call it by rising index, and then call {@link #encode}.
   *
   * @param weight how much priority it gains each time that it does not fit
   */
  public void see(EntityHistory entity, int audience, float weight) {
    passBelow(entity.index);
    boolean known = nextTracked < tracked.size() && tracked.get(nextTracked).entity == entity;
    Tracked each = known ? tracked.get(nextTracked++) : new Tracked(entity);
    if (each.id != entity.id || each.audience != audience || each.jumps != entity.jumps) {
      startOver(each, entity.id);
      each.audience = audience;
      each.jumps = entity.jumps;
    } else if (!each.isDue()) {
      each.baseline = entity.lastTick(); // The old tick had the same values, but is soon forgotten.
    }
    each.weight = weight;
    merged.add(each);
  }

  /** The tracked entities below this index are not in the view. */
  private void passBelow(int index) {
    while (nextTracked < tracked.size() && tracked.get(nextTracked).index < index) {
      Tracked each = tracked.get(nextTracked++);
      if (each.id != GONE) {
        startOver(each, GONE);
      }
      if (each.wasSent && each.baseline == NO_BASELINE) {
        merged.add(each);
      }
    }
  }

  private void startOver(Tracked each, int id) {
    each.id = id;
    each.baseline = NO_BASELINE;
    each.firstPacket = sent.newest + 1;
  }

  /**
   * What a state packet says besides its entities.
   *
   * @param lastInput the number of the last input that the room has used
   * @param waitingInputs how many wait behind that
   */
  public record Header(long tick, long lastInput, int waitingInputs) {}

  /** Ends this tick's view. Returns its packet, or null if the client is too far behind for one. */
  public byte @Nullable [] encode(Header header, long nowNanos, PacketWriter out) {
    passBelow(Packets.INDEXES);
    ArrayList<Tracked> previous = tracked;
    tracked = merged;
    merged = previous;
    merged.clear();
    nextTracked = 0;
    if (!sent.hasRoom(nowNanos)) {
      return probe(header, nowNanos, out);
    }
    SentPackets.Sent packet = sent.add(nowNanos);
    packet.tick = header.tick;
    probedNanos = nowNanos;
    writeHeader(header, 0, nowNanos, out);
    int headerBytes = out.size();
    for (int i = 0; i < tracked.size(); i++) {
      tracked.get(i).chosen = tracked.get(i).isDue();
    }
    writeChosen(out);
    if (out.size() > Packets.MAX_BYTES) {
      chooseByPriority(Packets.MAX_BYTES - headerBytes);
      writeHeader(header, PARTIAL, nowNanos, out);
      writeChosen(out);
    }
    for (int i = 0; i < tracked.size(); i++) {
      Tracked each = tracked.get(i);
      if (each.chosen) {
        each.wasSent = true;
        each.priority = 0;
        packet.add(each.index);
      }
    }
    return out.toByteArray();
  }

  /**
   * If every packet in flight was lost, no acknowledgement would ever come. So an empty packet goes
   * out each second. All its copies say the same of the entities, and can share one number.
   */
  private byte @Nullable [] probe(Header header, long nowNanos, PacketWriter out) {
    if (nowNanos - probedNanos < PROBE_NANOS) {
      return null;
    }
    if (probe != sent.newest) {
      sent.add(nowNanos);
      probe = sent.newest;
    }
    probedNanos = nowNanos;
    writeHeader(header, PARTIAL, nowNanos, out);
    return out.toByteArray();
  }

  private void writeHeader(Header header, int flags, long nowNanos, PacketWriter out) {
    out.begin(Packets.STATE, generation)
        .writeUnsigned(sent.newest)
        .writeUnsigned(sent.newest - sent.acknowledged)
        .writeUnsigned(header.tick)
        .writeUnsigned(header.lastInput)
        .writeByte(flags | header.waitingInputs)
        .writeUnsigned(sent.heldMillis(nowNanos));
  }

  private void writeChosen(PacketWriter out) {
    int nextIndex = 0;
    for (int i = 0; i < tracked.size(); i++) {
      Tracked each = tracked.get(i);
      if (each.chosen) {
        out.writeUnsigned(each.index - nextIndex);
        nextIndex = each.index + 1;
        int start = out.size();
        writeEntry(each, out);
        each.bytes = out.size() - start;
      }
    }
  }

  private static void writeEntry(Tracked each, PacketWriter out) {
    EntityHistory entity = each.entity;
    if (each.id == GONE) {
      out.writeByte(REMOVAL);
    } else if (entity.has(each.baseline)) {
      entity.writeChanges(out, each.audience, each.baseline, CHANGE);
    } else {
      out.writeByte(ARRIVAL)
          .writeUnsigned(entity.id >>> Packets.INDEX_BITS)
          .writeUnsigned(entity.kind())
          .writeByte(entity.jumps << 1 | (each.audience == EntityHistory.OWNER ? 1 : 0));
      entity.writeChanges(out, each.audience, NO_BASELINE, 0);
    }
  }

  private void chooseByPriority(int budgetBytes) {
    var due = new ArrayList<Tracked>();
    for (Tracked each : tracked) {
      if (each.chosen) {
        each.priority += each.weight;
        due.add(each);
      }
    }
    due.sort((one, other) -> Float.compare(other.priority, one.priority));
    int left = budgetBytes;
    for (Tracked each : due) {
      // A gap is never larger than the index that it leads to.
      int bytes = each.bytes + (each.index < 0x80 ? 1 : each.index < 0x4000 ? 2 : MAX_GAP_BYTES);
      each.chosen = bytes <= left;
      left -= each.chosen ? bytes : 0;
    }
  }
}
