package io.sgs.engine.serial;

import java.io.IOException;
import java.io.StreamCorruptedException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Parses one stored object from class descriptions alone. Each value takes at least a byte, and
 * nesting is limited, so damaged bytes cannot exhaust the heap or the stack.
 */
abstract class FormParser {
  /** The writer may overshoot its own limit a little before it notices. */
  static final int MAX_DEPTH = Serializer.MAX_DEPTH + 100;

  final Input in;

  /** The values that are met more than once. */
  final Set<Object> shared = Collections.newSetFromMap(new IdentityHashMap<>(2));

  final List<Long> references = new ArrayList<>();
  final BitSet classIds = new BitSet();

  private final Decoder decoder;
  private int depth;

  FormParser(byte[] bytes, Decoder decoder) {
    this.in = new Input(bytes);
    this.decoder = decoder;
  }

  /** Parses the root, and checks that nothing is left. */
  abstract @Nullable Object parse() throws IOException;

  abstract @Nullable Object parseValue() throws IOException;

  final @Nullable Object value() throws IOException {
    descend();
    Object value = parseValue();
    ascend();
    return value;
  }

  final void descend() throws IOException {
    if (++depth > MAX_DEPTH) {
      throw new StreamCorruptedException("values are nested over " + MAX_DEPTH + " deep");
    }
  }

  final void ascend() {
    depth--;
  }

  final Values.Described described(int id) throws IOException {
    Values.Described described = decoder.described(id);
    classIds.set(id);
    return described;
  }

  /** Returns the class and its serializable superclasses, the highest first. */
  final List<Values.Described> chainOf(Values.Described type) throws IOException {
    var chain = new ArrayList<>(List.of(type));
    for (int id = type.description().superId();
        id != 0;
        id = chain.get(0).description().superId()) {
      chain.add(0, described(id));
    }
    return chain;
  }

  final Values.Link link(long objectId) {
    references.add(objectId);
    return new Values.Link(objectId);
  }

  final void valuesInto(List<@Nullable Object> items, int count) throws IOException {
    for (int i = 0; i < count; i++) {
      items.add(value());
    }
  }
}
