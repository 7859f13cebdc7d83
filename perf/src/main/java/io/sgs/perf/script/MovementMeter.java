package io.sgs.perf.script;

import static java.util.Objects.requireNonNull;

import io.netty.buffer.ByteBuf;
import io.sgs.perf.generator.Count;
import io.sgs.perf.wire.Varints;
import io.sgs.wire.rooms.FieldSpec;
import io.sgs.wire.rooms.Kind;
import io.sgs.wire.rooms.Schema;
import java.util.HashMap;
import java.util.Map;
import java.util.function.ObjLongConsumer;

/**
 * Counts the entries of state packets that move an entity which the client has already, and their
 * bytes: the gap, the head, and every field that changed.
 */
final class MovementMeter {
  private static final int ARRIVAL = 1;
  private static final int CHANGE = 2;

  private final Schema schema;
  private final ObjLongConsumer<Count> counts;
  private final Map<Long, Kind> kindsByIndex = new HashMap<>();

  MovementMeter(Schema schema, ObjLongConsumer<Count> counts) {
    this.schema = schema;
    this.counts = counts;
  }

  /** Borrows {@code in}, which holds all that follows one state packet's header. */
  void readEntries(ByteBuf in) {
    counts.accept(Count.SAMPLED_STATES, 1);
    for (long index = 0; in.isReadable(); index++) {
      int start = in.readerIndex();
      index += Varints.read(in);
      long head = Varints.read(in);
      if (head == ARRIVAL) {
        Varints.read(in); // This is the entity's generation.
        Kind kind = schema.entities().get((int) Varints.read(in));
        kindsByIndex.put(index, kind);
        skipFields(in, kind, Varints.read(in.skipBytes(1)));
      } else if (head >= CHANGE
          && skipFields(in, requireNonNull(kindsByIndex.get(index)), head - CHANGE)) {
        counts.accept(Count.MOVEMENTS, 1);
        counts.accept(Count.MOVEMENT_BYTES, in.readerIndex() - start);
      }
    }
  }

  /** Returns whether a coordinate was among them. */
  private static boolean skipFields(ByteBuf in, Kind kind, long mask) {
    boolean moved = false;
    for (; mask != 0; mask &= mask - 1) {
      FieldSpec field = kind.fields().get(Long.numberOfTrailingZeros(mask));
      long number = Varints.read(in);
      in.skipBytes(field.type() == FieldSpec.Type.TEXT ? (int) number : 0);
      moved |= field.name().equals("x") || field.name().equals("y");
    }
    return moved;
  }
}
