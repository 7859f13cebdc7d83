package io.sgs.engine.serial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.Externalizable;
import java.io.IOException;
import java.io.ObjectInput;
import java.io.ObjectOutput;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

@PropertyDefaults(tries = 100, shrinking = ShrinkingMode.OFF)
class DecoderTest {
  /** Writes data before its fields, or leaves them out. */
  static final class Unruly implements Serializable {
    private static final long serialVersionUID = 1;

    int level = 0x78787878; // Each byte is java.io's end marker.
    transient boolean writesFields;
    transient Object hidden;

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.writeByte(1);
      if (writesFields) {
        out.defaultWriteObject();
      }
      out.writeObject(hidden);
    }
  }

  public static final class External implements Externalizable {
    private static final long serialVersionUID = 1;

    @Override
    public void writeExternal(ObjectOutput out) throws IOException {
      out.writeObject(new ObjectReference<>(3, new MapSource()));
    }

    @Override
    public void readExternal(ObjectInput in) {}
  }

  private final MemoryCatalog catalog = new MemoryCatalog();
  private final Serializer serializer =
      new Serializer(catalog, getClass().getClassLoader(), 1 << 24);
  private final Decoder decoder = new Decoder(catalog);
  private final MapSource source = new MapSource();

  @Property(seed = "1")
  void anyGraphIsParsedAndFitsItsOwnBuild(@ForAll long seed, @ForAll boolean fastOnly)
      throws IOException {
    Graphs.Node graph = Graphs.make(seed, fastOnly);
    graph.left = new Object[] {graph.left, new ObjectReference<>(987654321, source)};
    Decoded decoded = decoder.decode(serializer.write(graph, source));
    assertThat(decoded.references()).contains(987654321L);
    assertThat(json(decoded)).contains("'total':" + graph.total);
    var build = new Compatibility(catalog, getClass().getClassLoader(), Renames.NONE);
    assertThat(new FitWalk(build).over(decoded.root))
        .isEqualTo(new Compatibility.Findings(Set.of(), Set.of(), Set.of()));
    for (int id = 1; catalog.description(id) != null; id++) {
      assertThat(build.doubts(id)).isEmpty();
    }
  }

  @Property(seed = "2")
  void damageGivesOnlyAnIoException(@ForAll long seed, @ForAll boolean fastOnly) {
    byte[] bytes = serializer.write(Graphs.make(seed, fastOnly), source);
    var random = new Random(seed);
    byte[] truncated = Arrays.copyOf(bytes, random.nextInt(bytes.length));
    assertThatThrownBy(() -> decoder.decode(truncated)).isInstanceOf(IOException.class);
    bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
    Throwable thrown = catchThrowable(() -> json(decoder.decode(bytes)));
    assertThat(thrown == null || thrown instanceof IOException).as("%s", thrown).isTrue();
  }

  @Test
  void bothFormsGiveTheSameJson() throws IOException {
    var shared = new ArrayList<Object>(List.of(1, "\"é\"", new int[] {2}, TimeUnit.DAYS));
    Object[] root = {
      shared, shared, new HashMap<>(Map.of('k', new ObjectReference<>(7, source))), null
    };
    String expected =
        "{'@class':'[Ljava.lang.Object;','@items':[{'@id':1,'@class':'java.util.ArrayList','@items':"
            + "[1,'\\'é\\'',{'@class':'[I','@items':[2]},{'@class':'java.util.concurrent.TimeUnit','@value':'DAYS'}]},"
            + "{'@same':1},{'@class':'java.util.HashMap','@entries':[['k',{'@ref':7}]]},";
    assertThat(json(decoder.decode(serializer.write(root, source)))).isEqualTo(expected + "null]}");
    root[3] = int.class;
    assertThat(json(decoder.decode(serializer.write(root, source))))
        .isEqualTo(expected + "{'@class':'java.lang.Class','@value':'int'}]}");
  }

  @Test
  void referencesAreFoundWhateverAHookDoes() throws IOException {
    var late = new Unruly();
    late.writesFields = true;
    late.hidden = new ObjectReference<>(1, source);
    var never = new Unruly();
    never.hidden = new ObjectReference<>(2, source);
    Decoded decoded =
        decoder.decode(serializer.write(new Object[] {late, never, new External()}, source));
    assertThat(decoded.references()).containsExactly(1L, 2L, 3L);
    assertThat(json(decoded))
        .contains("Unruly','level':2021161080,'@data':[{'@bytes':'AQ=='},{'@ref':1}]")
        .contains("Unruly','@data':[{'@bytes':'AQ=='},{'@ref':2}]");
  }

  @Test
  void nestingIsBounded() {
    byte[] bytes = new byte[1_000_001];
    bytes[0] = Serializer.FAST_FORM;
    for (int at = 1; at < bytes.length; at += 2) {
      bytes[at] = (byte) Container.ARRAY_LIST.tag;
      bytes[at + 1] = 1;
    }
    assertThatThrownBy(() -> decoder.decode(bytes)).hasMessageContaining("nested over");
  }

  private static String json(Decoded decoded) throws IOException {
    var text = new StringWriter();
    try (JsonGenerator json = new JsonFactory().createGenerator(text)) {
      decoded.writeJson(json);
    }
    return text.toString().replace('"', '\'');
  }
}
