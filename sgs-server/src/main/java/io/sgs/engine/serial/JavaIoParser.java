package io.sgs.engine.serial;

import static java.io.ObjectStreamConstants.SC_EXTERNALIZABLE;
import static java.io.ObjectStreamConstants.SC_WRITE_METHOD;
import static java.io.ObjectStreamConstants.TC_ARRAY;
import static java.io.ObjectStreamConstants.TC_BLOCKDATA;
import static java.io.ObjectStreamConstants.TC_BLOCKDATALONG;
import static java.io.ObjectStreamConstants.TC_CLASS;
import static java.io.ObjectStreamConstants.TC_CLASSDESC;
import static java.io.ObjectStreamConstants.TC_ENDBLOCKDATA;
import static java.io.ObjectStreamConstants.TC_ENUM;
import static java.io.ObjectStreamConstants.TC_LONGSTRING;
import static java.io.ObjectStreamConstants.TC_NULL;
import static java.io.ObjectStreamConstants.TC_OBJECT;
import static java.io.ObjectStreamConstants.TC_PROXYCLASSDESC;
import static java.io.ObjectStreamConstants.TC_REFERENCE;
import static java.io.ObjectStreamConstants.TC_STRING;
import static java.io.ObjectStreamConstants.baseWireHandle;
import static java.util.Objects.requireNonNull;

import io.sgs.engine.store.Text;
import java.io.IOException;
import java.io.StreamCorruptedException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses the java.io form, by the grammar of the Java Object Serialization Specification. */
final class JavaIoParser extends FormParser {
  /**
   * A class as the stream describes it. The classes of references and proxies are in no catalog.
   */
  private record StreamClass(String name, List<Values.Described> chain, boolean isDescribed) {
    Values.Described own() throws IOException {
      if (!isDescribed) {
        throw new StreamCorruptedException(name + " is out of place");
      }
      return chain.get(chain.size() - 1);
    }
  }

  private static final StreamClass REFERENCE =
      new StreamClass(ObjectReference.class.getName(), List.of(), false);

  private final int end;
  private final FieldMarks marks;

  /**
   * The value of each handle. An entry is null while its value is unfinished and cannot be pointed
   * to.
   */
  private final List<@Nullable Object> handles = new ArrayList<>();

  JavaIoParser(byte[] bytes, Decoder decoder) throws IOException {
    super(bytes, decoder);
    end = FieldMarks.streamEnd(bytes);
    marks = FieldMarks.read(bytes);
  }

  /**
   * Returns the catalog id of the root's class, or -1 unless the root is an ordinary object or an
   * enum constant.
   */
  static int rootClassId(Input in) throws IOException {
    byte code = in.readByte();
    return (code == TC_OBJECT || code == TC_ENUM) && in.readByte() == TC_CLASSDESC
        ? in.readIndex()
        : -1;
  }

  @Override
  @Nullable Object parse() throws IOException {
    Object root = value();
    if (in.position() != end) {
      throw new StreamCorruptedException("the object does not end where its stream does");
    }
    return root;
  }

  @Override
  @Nullable Object parseValue() throws IOException {
    byte code = in.readByte();
    return switch (code) {
      case TC_NULL -> null;
      case TC_REFERENCE -> again();
      case TC_STRING -> handle(text(in.readShort() & 0xffff));
      case TC_LONGSTRING -> handle(text(in.readLong()));
      case TC_OBJECT -> object(requiredClass());
      case TC_ARRAY -> array(requiredClass().own());
      case TC_ENUM -> constant(requiredClass().own());
      case TC_CLASS -> handle(literal(requiredClass()));
      case TC_CLASSDESC, TC_PROXYCLASSDESC -> literal(newClass(code));
      default -> throw new StreamCorruptedException("unknown type code " + code);
    };
  }

  private Object again() throws IOException {
    Object earlier = earlier();
    if (earlier instanceof StreamClass type) {
      return literal(type);
    }
    shared.add(earlier);
    return earlier;
  }

  private Object earlier() throws IOException {
    Object earlier = handles.get(in.readInt() - baseWireHandle);
    if (earlier == null) {
      throw new StreamCorruptedException("a value points to one that is unfinished");
    }
    return earlier;
  }

  private static Values.ClassLiteral literal(StreamClass type) throws IOException {
    return new Values.ClassLiteral(type.name(), type.isDescribed() ? type.own() : null);
  }

  private StreamClass requiredClass() throws IOException {
    StreamClass type = streamClass();
    if (type == null) {
      throw new StreamCorruptedException("a value has no class");
    }
    return type;
  }

  private @Nullable StreamClass streamClass() throws IOException {
    byte code = in.readByte();
    return switch (code) {
      case TC_NULL -> null;
      case TC_REFERENCE -> (StreamClass) earlier();
      case TC_CLASSDESC, TC_PROXYCLASSDESC -> newClass(code);
      default -> throw new StreamCorruptedException("unknown class code " + code);
    };
  }

  private StreamClass newClass(byte code) throws IOException {
    int handle = reserveHandle();
    var interfaces = new ArrayList<String>();
    int id = code == TC_CLASSDESC ? in.readIndex() : -1;
    for (int left = code == TC_CLASSDESC ? 0 : in.readInt(); left > 0; left--) {
      interfaces.add(text(in.readShort() & 0xffff));
    }
    if (in.readByte() != TC_ENDBLOCKDATA) {
      throw new StreamCorruptedException("a class is annotated");
    }
    descend();
    StreamClass parent = streamClass();
    ascend();
    StreamClass type;
    if (id == JavaIoWriter.REFERENCE_CLASS_ID) {
      type = REFERENCE;
    } else if (id < 0) {
      type = new StreamClass("proxy of " + interfaces, requireNonNull(parent).chain(), false);
    } else {
      Values.Described own = described(id);
      type = new StreamClass(own.name(), chainOf(own), true);
    }
    handles.set(handle, type);
    return type;
  }

  private Object object(StreamClass type) throws IOException {
    if (type.chain().isEmpty()) {
      return handle(link(in.readLong()));
    }
    var object = handle(new Values.Instance(type.name(), new ArrayList<>(1)));
    if (type.isDescribed() && type.own().description().has(SC_EXTERNALIZABLE)) {
      object.levels().add(customLevel(type.own()));
      return object;
    }
    for (Values.Described owner : type.chain()) {
      object
          .levels()
          .add(
              owner.description().has(SC_WRITE_METHOD)
                  ? customLevel(owner)
                  : new Values.Level(owner, fields(owner), List.of()));
    }
    return object;
  }

  private Values.Level customLevel(Values.Described owner) throws IOException {
    List<@Nullable Object> fields = List.of();
    var custom = new ArrayList<@Nullable Object>();
    while (true) {
      if (marks.take(in.position())) {
        custom.addAll(fields); // There are earlier fields only if the hook wrote them twice.
        fields = fields(owner);
        continue;
      }
      byte code = in.peek();
      if (code == TC_ENDBLOCKDATA) {
        in.readByte();
        return new Values.Level(owner, fields, custom);
      }
      if (code == TC_BLOCKDATA || code == TC_BLOCKDATALONG) {
        int length = in.readByte() == TC_BLOCKDATA ? in.readByte() & 0xff : in.readInt();
        custom.add(new Values.Block(in.readBytes(length)));
      } else {
        custom.add(value());
      }
    }
  }

  private List<@Nullable Object> fields(Values.Described owner) throws IOException {
    var fields = new ArrayList<@Nullable Object>(owner.description().fields().size());
    for (ClassDescription.Member field : owner.description().fields()) {
      fields.add(field.isPrimitive() ? primitive(field.code()) : value());
    }
    return fields;
  }

  private Object primitive(char code) throws IOException {
    if (code == 'I') {
      return in.readInt();
    }
    return code == 'J' ? (Object) in.readLong() : requireNonNull(Leaf.boxOf(code)).read(in);
  }

  private Object array(Values.Described type) throws IOException {
    int length = in.readInt();
    if (length < 0 || length > end - in.position()) {
      throw new StreamCorruptedException("an array is longer than what holds it");
    }
    Leaf box = Leaf.boxOf(type.name().charAt(1));
    if (box == null) {
      var array = handle(new Values.Elements(type, new ArrayList<>()));
      valuesInto(array.items(), length);
      return array;
    }
    return handle(box.arrayOfPrimitives().readElements(in, length));
  }

  private Object constant(Values.Described type) throws IOException {
    int handle = reserveHandle();
    var constant = new Values.Constant(type, (String) requireNonNull(value()));
    handles.set(handle, constant);
    return constant;
  }

  private String text(long length) throws IOException {
    byte[] bytes = in.readBytes(length);
    return Text.decode(bytes, 0, bytes.length);
  }

  private int reserveHandle() {
    handles.add(null);
    return handles.size() - 1;
  }

  private <T> T handle(T value) {
    handles.add(value);
    return value;
  }
}
