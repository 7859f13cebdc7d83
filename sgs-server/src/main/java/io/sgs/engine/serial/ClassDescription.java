package io.sgs.engine.serial;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.ObjectStreamClass;
import java.io.StreamCorruptedException;
import java.util.ArrayList;
import java.util.List;

/**
 * One entry of the {@link ClassCatalog}: all that is needed to parse a class's stored data without
 * the class.
 *
 * @param flags java.io's {@code SC_} flags, plus {@link #RECORD}, {@link #DECLARES_UID} and {@link
 *     #ABSTRACT}
 * @param uid the declared serialVersionUID, or zero; a computed one is never stored
 * @param superId the entry of the serializable superclass, or zero
 * @param fields in stored order: primitives and then the rest, each sorted by name
 * @param constants an enum's names, by ordinal
 */
record ClassDescription(
    String name, int flags, long uid, int superId, List<Member> fields, List<String> constants) {
  static final int RECORD = 0x20;
  static final int DECLARES_UID = 0x40;

  /** This flag tells a class that has become abstract from one that never had instances. */
  static final int ABSTRACT = 0x80;

  private static final int VERSION = 1;

  /** A field, with its type as a JVM descriptor such as {@code I} or {@code Ljava/util/List;}. */
  record Member(String name, String type) {
    char code() {
      return type.charAt(0);
    }

    boolean isPrimitive() {
      return type.length() == 1;
    }
  }

  boolean has(int flag) {
    return (flags & flag) != 0;
  }

  /**
   * Whether the class's serialVersionUID refuses this old data. Only a UID that the game declared,
   * both then and now, can do so.
   */
  boolean refuses(Class<?> type) {
    return has(DECLARES_UID)
        && Hooks.declaresConstant(type, "serialVersionUID")
        && uid != ObjectStreamClass.lookupAny(type).getSerialVersionUID();
  }

  byte[] encode() throws IOException {
    var bytes = new ByteArrayOutputStream();
    var out = new DataOutputStream(bytes);
    out.writeByte(VERSION);
    out.writeUTF(name);
    out.writeByte(flags);
    out.writeLong(uid);
    out.writeInt(superId);
    out.writeShort(fields.size());
    for (Member field : fields) {
      out.writeUTF(field.name());
      out.writeUTF(field.type());
    }
    out.writeShort(constants.size());
    for (String constant : constants) {
      out.writeUTF(constant);
    }
    return bytes.toByteArray();
  }

  static ClassDescription read(ClassCatalog catalog, int id) throws IOException {
    byte[] bytes = id > 0 ? catalog.description(id) : null;
    if (bytes == null) {
      throw new StreamCorruptedException("the store has no class description " + id);
    }
    ClassDescription description = decode(bytes);
    // A superclass is described first, so no chain can loop.
    if (description.superId < 0 || description.superId >= id) {
      throw new StreamCorruptedException("class description " + id + " has a false superclass");
    }
    return description;
  }

  private static ClassDescription decode(byte[] bytes) throws IOException {
    var in = new DataInputStream(new ByteArrayInputStream(bytes));
    int version = in.readUnsignedByte();
    if (version != VERSION) {
      throw new StreamCorruptedException("unknown class description version " + version);
    }
    String name = in.readUTF();
    int flags = in.readUnsignedByte();
    long uid = in.readLong();
    int superId = in.readInt();
    var fields = new ArrayList<Member>();
    for (int left = in.readUnsignedShort(); left > 0; left--) {
      fields.add(new Member(in.readUTF(), in.readUTF()));
    }
    var constants = new ArrayList<String>();
    for (int left = in.readUnsignedShort(); left > 0; left--) {
      constants.add(in.readUTF());
    }
    return new ClassDescription(
        name, flags, uid, superId, List.copyOf(fields), List.copyOf(constants));
  }
}
