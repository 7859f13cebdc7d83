package io.sgs.wire.rooms;

import io.sgs.wire.MalformedFrameException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A type of entity, input or event, as a client learns it. */
public record Kind(String name, List<FieldSpec> fields) {
  /** Returns -1 if there is no such field. */
  public int indexOf(String field) {
    for (int i = 0; i < fields.size(); i++) {
      if (fields.get(i).name().equals(field)) {
        return i;
      }
    }
    return -1;
  }

  /** Returns what is wrong with the values of an input or an event, or null if they may be sent. */
  public @Nullable String faultOf(@Nullable Object[] values) {
    for (int i = 0; i < values.length; i++) {
      String fault = fields.get(i).faultOf(values[i]);
      if (fault != null) {
        return name + "." + fault;
      }
    }
    return null;
  }

  /** The values of an input or an event whose fields are all zero. */
  @Nullable Object[] zeros() {
    @Nullable Object[] zeros = new Object[fields.size()];
    for (int i = 0; i < zeros.length; i++) {
      zeros[i] = fields.get(i).valueOf(0);
    }
    return zeros;
  }

  void describe(PacketWriter out) {
    out.writeText(name).writeUnsigned(fields.size());
    fields.forEach(field -> field.describe(out));
  }

  static Kind readDescription(PacketReader in) {
    var kind = new Kind(in.readText(), in.readList(FieldSpec::readDescription));
    if (kind.fields.size() > Packets.MAX_FIELDS) {
      throw new MalformedFrameException("A kind in a room's welcome has too many fields.");
    }
    return kind;
  }
}
