package io.sgs.engine.serial;

import static java.io.ObjectStreamConstants.SC_ENUM;

import java.io.IOException;
import java.io.StreamCorruptedException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses the fast form. */
final class FastParser extends FormParser {
  private final List<Object> numbered = new ArrayList<>();

  FastParser(byte[] bytes, Decoder decoder) {
    super(bytes, decoder);
  }

  @Override
  @Nullable Object parse() throws IOException {
    Object root = value();
    in.expectEnd();
    return root;
  }

  @Override
  @Nullable Object parseValue() throws IOException {
    int tag = in.readIndex();
    if (tag >= Tag.CLASS_BASE) {
      return instance(described(tag - Tag.CLASS_BASE));
    }
    if (tag == Tag.NULL) {
      return null;
    }
    if (tag == Tag.REFERENCE) {
      return link(in.readUnsigned());
    }
    if (tag == Tag.SEEN) {
      Object earlier = numbered.get(in.readIndex());
      shared.add(earlier);
      return earlier;
    }
    Leaf leaf = Leaf.withTag(tag);
    if (leaf != null) {
      return leaf.hasIdentity ? number(leaf.read(in)) : leaf.read(in);
    }
    Container kind = Container.withTag(tag);
    if (kind == null) {
      throw new StreamCorruptedException("unknown tag " + tag);
    }
    Values.Described enumType = kind.hasEnumType() ? described(in.readIndex()) : null;
    var contents = number(new Values.Contents(kind, enumType, new ArrayList<>()));
    int stride = kind.isMap() ? 2 : 1;
    valuesInto(contents.items(), stride * in.readCount(stride));
    return contents;
  }

  private Object instance(Values.Described type) throws IOException {
    if (type.description().has(SC_ENUM)) {
      return new Values.Constant(type, type.description().constants().get(in.readIndex()));
    }
    if (type.name().startsWith("[")) {
      var array = number(new Values.Elements(type, new ArrayList<>()));
      valuesInto(array.items(), in.readCount(1));
      return array;
    }
    var object = number(new Values.Instance(type.name(), new ArrayList<>(1)));
    for (Values.Described owner : chainOf(type)) {
      var fields = new ArrayList<@Nullable Object>(owner.description().fields().size());
      for (ClassDescription.Member field : owner.description().fields()) {
        Leaf box = Leaf.boxOf(field.code());
        fields.add(box != null ? box.read(in) : value());
      }
      object.levels().add(new Values.Level(owner, fields, List.of()));
    }
    return object;
  }

  private <T> T number(T value) {
    numbered.add(value);
    return value;
  }
}
