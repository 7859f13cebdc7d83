package io.sgs.engine.serial;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.ByteBuffer;
import java.util.Random;

/**
 * Stores a {@link Random}, which many games keep in their objects. Its state shows only in its
 * documented serial form, so it alone goes through java.io, and not the graph around it.
 */
final class RandomState {
  /** The serial form ends with haveNextNextGaussian, nextNextGaussian, seed, and an end marker. */
  private static final int TAIL_BYTES = 1 + Double.BYTES + Long.BYTES + 1;

  /** {@link Random#setSeed} is specified to scramble its argument with this number. */
  private static final long MULTIPLIER = 0x5DEECE66DL;

  private RandomState() {}

  static void write(Random random, Output out) throws IOException {
    ByteBuffer tail = tailOf(serialize(random));
    byte hasGaussian = tail.get();
    long gaussian = tail.getLong();
    out.writeLong(tail.getLong());
    out.write(hasGaussian);
    if (hasGaussian != 0) {
      out.writeLong(gaussian);
    }
  }

  static Random read(Input in) throws IOException {
    long seed = in.readLong();
    var random = new Random(seed ^ MULTIPLIER);
    if (in.readByte() == 0) {
      return random;
    }
    byte[] serialized = serialize(random);
    tailOf(serialized).put((byte) 1).putLong(in.readLong());
    try (var stream = new ObjectInputStream(new ByteArrayInputStream(serialized))) {
      stream.setObjectInputFilter(info -> ObjectInputFilter.Status.ALLOWED);
      return (Random) stream.readObject();
    } catch (ClassNotFoundException e) {
      throw new IOException(e);
    }
  }

  private static byte[] serialize(Random random) throws IOException {
    var bytes = new ByteArrayOutputStream(128);
    try (var stream = new ObjectOutputStream(bytes)) {
      stream.writeObject(random);
    }
    return bytes.toByteArray();
  }

  private static ByteBuffer tailOf(byte[] serialized) {
    return ByteBuffer.wrap(serialized, serialized.length - TAIL_BYTES, TAIL_BYTES);
  }
}
