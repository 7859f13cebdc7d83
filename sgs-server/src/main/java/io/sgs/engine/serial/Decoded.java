package io.sgs.engine.serial;

import com.fasterxml.jackson.core.JsonGenerator;
import io.sgs.app.ManagedReference;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One stored object, as {@link Decoder} found it. */
public final class Decoded {
  /** The greatest depth to which {@link #writeJson} nests. */
  public static final int MAX_JSON_DEPTH = 3 * FormParser.MAX_DEPTH + 1;

  final byte[] bytes;
  final Object root;

  private final Set<Object> shared;
  private final List<Long> references;
  private final BitSet classIds;

  Decoded(byte[] bytes, Object root, FormParser parser) {
    this.bytes = bytes;
    this.root = root;
    shared = parser.shared;
    references = parser.references;
    classIds = parser.classIds;
  }

  public String className() {
    return classOf(root);
  }

  /**
   * Returns the ids of the objects that this one refers to, from its fields and its hooks' data
   * alike.
   */
  public List<Long> references() {
    return references;
  }

  /** Returns the string in one of the object's own fields, or null if it has no such string. */
  public @Nullable String text(String field) {
    if (root instanceof Values.Instance object) {
      for (Values.Level level : object.levels()) {
        for (int i = 0; i < level.fields().size(); i++) {
          if (level.type().description().fields().get(i).name().equals(field)
              && level.fields().get(i) instanceof String text) {
            return text;
          }
        }
      }
    }
    return null;
  }

  /** Whether the object uses any of these class descriptions. */
  public boolean mentions(BitSet ids) {
    return classIds.intersects(ids);
  }

  int[] classIds() {
    return classIds.stream().toArray();
  }

  /** Writes one JSON value, as docs/reference/backups.md describes. */
  public void writeJson(JsonGenerator json) throws IOException {
    new ValueJson(json, shared).write(root);
  }

  static String classOf(Object value) {
    if (value instanceof Values.Instance object) {
      return object.className();
    } else if (value instanceof Values.Contents contents) {
      return contents.kind().type().getName();
    } else if (value instanceof Values.Elements array) {
      return array.type().name();
    } else if (value instanceof Values.Constant constant) {
      return constant.type().name();
    } else if (value instanceof Values.Link) {
      return ManagedReference.class.getName();
    }
    return (value instanceof Values.ClassLiteral ? Class.class : value.getClass()).getName();
  }
}
