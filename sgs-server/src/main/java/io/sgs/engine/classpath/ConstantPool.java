package io.sgs.engine.classpath;

import static java.util.Objects.requireNonNull;

import java.io.DataInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The constants at the start of a class file (JVMS 4.4). ASM could read them, but it refuses the
 * files of any Java that is newer than itself.
 */
public final class ConstantPool {
  /** A field or method that the class uses. {@code owner} is a class's name with dots. */
  record Use(String owner, String name, String descriptor) {}

  private record ClassEntry(int name) {}

  private record MemberEntry(int owner, int nameAndType) {}

  private record NameAndType(int name, int descriptor) {}

  private final @Nullable Object[] entries;

  /** Reads a class file from its first byte to the end of its constants. */
  public ConstantPool(DataInputStream in) throws IOException {
    in.skipNBytes(8);
    entries = new Object[in.readUnsignedShort()];
    for (int i = 1; i < entries.length; i++) {
      int tag = in.readUnsignedByte();
      switch (tag) {
        case 1 -> entries[i] = in.readUTF();
        case 5, 6 -> entries[i++] = in.readLong(); // Longs and doubles take two slots.
        case 7 -> entries[i] = new ClassEntry(in.readUnsignedShort());
        case 9, 10, 11 ->
            entries[i] = new MemberEntry(in.readUnsignedShort(), in.readUnsignedShort());
        case 12 -> entries[i] = new NameAndType(in.readUnsignedShort(), in.readUnsignedShort());
        case 8, 16, 19, 20 -> in.skipNBytes(2);
        case 15 -> in.skipNBytes(3);
        case 3, 4, 17, 18 -> in.skipNBytes(4);
        default -> throw new IOException("A class file has a constant of the unknown kind " + tag);
      }
    }
  }

  /** A text is a {@code String}, and a 64-bit number a {@code Long}. */
  public @Nullable Object get(int index) {
    return entries[index];
  }

  /** Every name, descriptor and string literal. */
  Stream<String> texts() {
    return all(String.class);
  }

  /** The classes that the code links to, by their names with dots. */
  Stream<String> classes() {
    return all(ClassEntry.class).map(this::nameOf);
  }

  Stream<Use> uses() {
    return all(MemberEntry.class)
        .map(
            member -> {
              NameAndType what = at(member.nameAndType, NameAndType.class);
              return new Use(
                  nameOf(at(member.owner, ClassEntry.class)),
                  at(what.name, String.class),
                  at(what.descriptor, String.class));
            });
  }

  /** Reads on from the end of the constants, and returns the name of the class's superclass. */
  String readSuperclass(DataInputStream in) throws IOException {
    in.skipNBytes(4);
    int index = in.readUnsignedShort();
    return index == 0 ? "" : nameOf(at(index, ClassEntry.class));
  }

  private String nameOf(ClassEntry entry) {
    return at(entry.name, String.class).replace('/', '.');
  }

  private <T> T at(int index, Class<T> kind) {
    return kind.cast(requireNonNull(entries[index]));
  }

  private <T> Stream<T> all(Class<T> kind) {
    return Arrays.stream(entries).filter(kind::isInstance).map(kind::cast);
  }
}
