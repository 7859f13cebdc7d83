package io.sgs.engine.serial;

import java.io.IOException;
import java.io.StreamCorruptedException;
import java.util.Arrays;

/**
 * The trailer of the java.io form: where in the stream each {@code writeObject} method wrote its
 * fields. A hook may write them late, or never, and nothing in the stream says which; without the
 * marks only the class's own {@code readObject} could parse it.
 */
final class FieldMarks {
  private int[] offsets = {};
  private int count;
  private int taken;

  /** Returns where the stream ends and the trailer starts. */
  static int streamEnd(byte[] stored) throws IOException {
    int last = stored.length - Integer.BYTES;
    int end = last < 1 ? 0 : (int) Output.INT.get(stored, last);
    if (end < 1 || end > last) {
      throw new StreamCorruptedException("the stored bytes do not end as they should");
    }
    return end;
  }

  static FieldMarks read(byte[] stored) throws IOException {
    var marks = new FieldMarks();
    var in = new Input(stored, streamEnd(stored));
    for (int offset = 0; in.position() < stored.length - Integer.BYTES; ) {
      offset += in.readIndex();
      marks.add(offset);
    }
    return marks;
  }

  void add(int offset) {
    if (count == offsets.length) {
      offsets = Arrays.copyOf(offsets, Math.max(8, 2 * count));
    }
    offsets[count++] = offset;
  }

  /** Takes the next mark if it is at this offset. */
  boolean take(int offset) {
    boolean here = taken < count && offsets[taken] == offset;
    if (here) {
      taken++;
    }
    return here;
  }

  void writeTo(Output out) {
    int streamEnd = out.size();
    for (int i = 0; i < count; i++) {
      out.writeUnsigned(offsets[i] - (i == 0 ? 0 : offsets[i - 1]));
    }
    out.writeInt(streamEnd);
  }
}
