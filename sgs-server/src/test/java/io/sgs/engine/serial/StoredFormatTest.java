package io.sgs.engine.serial;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Worlds hold these bytes. A test that fails here means that old worlds no longer open. */
class StoredFormatTest {
  enum Rank {
    LOW,
    HIGH
  }

  static final class Hero implements Serializable {
    private static final long serialVersionUID = 5;

    int level = -2;
    Object[] parts;
    Rank rank = Rank.HIGH;
  }

  static final class Versioned implements Serializable {
    private static final long serialVersionUID = 1;

    byte field = 5;

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.writeByte(9);
      out.defaultWriteObject();
    }
  }

  private static final HexFormat HEX = HexFormat.of();

  private final MemoryCatalog catalog = new MemoryCatalog();
  private final Serializer serializer = new Serializer(catalog, getClass().getClassLoader(), 4096);
  private final MapSource source = new MapSource();

  @Test
  void fastForm() {
    var hero = new Hero();
    hero.parts =
        new Object[] {hero, null, new ObjectReference<>(300, source), "é", "€", List.of(1)};
    assertThat(HEX.formatHex(serializer.write(hero, source)))
        .isEqualTo(
            "02"
                + "4103"
                + "4206"
                + "0100"
                + "00"
                + "02ac02"
                + "0302e9"
                + "030320ac"
                + "2d010802"
                + "4401");
  }

  @Test
  void javaIoFormNamesNoClassForAReference() {
    Object[] root = {new ObjectReference<>(300, source), int.class};
    assertThat(HEX.formatHex(serializer.write(root, source)))
        .isEqualTo(
            "01" + "757201787000000002" + "7372007870000000000000012c" + "7672027870" + "0000001c");
  }

  @Test
  void javaIoFormMarksWhereAHookWroteTheFields() {
    assertThat(HEX.formatHex(serializer.write(new Versioned(), source)))
        .isEqualTo("01" + "7372017870" + "770109" + "05" + "78" + "09" + "0000000b");
  }

  @Test
  void classDescription() {
    serializer.write(new Hero(), source);
    assertThat(HEX.formatHex(catalog.description(1)))
        .isEqualTo(
            "01"
                + utf(Hero.class.getName())
                + "42"
                + "0000000000000005"
                + "00000000"
                + "0003"
                + utf("level")
                + utf("I")
                + utf("parts")
                + utf("[Ljava/lang/Object;")
                + utf("rank")
                + utf(Rank.class.descriptorString())
                + "0000");
  }

  @Test
  void tagsKeepTheirMeaning() {
    var tags = new StringBuilder();
    Arrays.stream(Leaf.values()).forEach(leaf -> tags.append(leaf.tag + "=" + leaf + " "));
    Arrays.stream(Container.values()).forEach(kind -> tags.append(kind.tag + "=" + kind + " "));
    assertThat(tags.toString())
        .isEqualToIgnoringWhitespace(
            """
            3=STRING 4=BOOLEAN 5=BYTE 6=SHORT 7=CHARACTER 8=INTEGER 9=LONG 10=FLOAT 11=DOUBLE
            12=BIG_INTEGER 13=BIG_DECIMAL 14=UNIQUE_ID 15=INSTANT 16=DURATION 17=DATE 18=BOOLEANS
            19=BYTES 20=SHORTS 21=CHARS 22=INTS 23=LONGS 24=FLOATS 25=DOUBLES 26=EMPTY_LIST
            27=EMPTY_SET 28=EMPTY_MAP 29=RANDOM
            32=ARRAY_LIST 33=LINKED_LIST 34=ARRAY_DEQUE 35=HASH_SET
            36=LINKED_HASH_SET 37=TREE_SET 38=ENUM_SET 39=HASH_MAP 40=LINKED_HASH_MAP
            41=ACCESS_ORDERED_MAP 42=TREE_MAP 43=ENUM_MAP 44=CONCURRENT_HASH_MAP 45=LIST_OF
            46=STREAMED_LIST 47=SET_OF 48=MAP_OF
            """);
  }

  private static String utf(String ascii) {
    return "%04x".formatted(ascii.length()) + HEX.formatHex(ascii.getBytes(StandardCharsets.UTF_8));
  }
}
