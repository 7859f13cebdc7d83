package io.sgs.engine.serial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sgs.app.ObjectIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;

@PropertyDefaults(tries = 150, shrinking = ShrinkingMode.OFF)
class GeneratedGraphsTest {
  private final ClassLoader loader = getClass().getClassLoader();
  private final MemoryCatalog catalog = new MemoryCatalog();
  private final Serializer serializer = new Serializer(catalog, loader, 1 << 24);
  private final MapSource source = new MapSource();

  @Property(seed = "1")
  void fastFormGivesWhatJavaIoGives(@ForAll long seed) throws Exception {
    Object graph = Graphs.make(seed, true);
    byte[] bytes = serializer.write(graph, source);
    String expected = Dump.of(PlainJavaIo.copy(graph, loader));

    assertThat(bytes[0]).isEqualTo(Serializer.FAST_FORM);
    assertThat(Dump.of(serializer.read(bytes, source).root())).isEqualTo(expected);
    assertThat(
            Dump.of(Transcoder.read(bytes, new ClassTable(catalog, loader, Renames.NONE), source)))
        .isEqualTo(expected);
  }

  @Property(seed = "2")
  void anyGraphGivesWhatJavaIoGives(@ForAll long seed) throws Exception {
    Object graph = Graphs.make(seed, false);
    assertThat(Dump.of(serializer.read(serializer.write(graph, source), source).root()))
        .isEqualTo(Dump.of(PlainJavaIo.copy(graph, loader)));
  }

  @Property(seed = "3")
  void onlyAChangeCausesAWrite(@ForAll long seed, @ForAll boolean fastOnly) {
    var loaded = serializer.read(serializer.write(Graphs.make(seed, fastOnly), source), source);
    var root = (Graphs.Node) loaded.root();
    root.scratch++;
    assertThat(serializer.writeIfChanged(root, loaded.baseline(), source)).isNull();

    ((List<?>) root.right).add(null);
    byte[] changed = serializer.writeIfChanged(root, loaded.baseline(), source);
    root.scratch = 0;
    assertThat(Dump.of(serializer.read(changed, source).root())).isEqualTo(Dump.of(root));
  }

  @Property(seed = "4")
  void damagedBytesFailCleanly(@ForAll long seed, @ForAll boolean fastOnly) {
    byte[] bytes = serializer.write(Graphs.make(seed, fastOnly), source);
    var random = new Random(seed);
    byte[] truncated = Arrays.copyOf(bytes, random.nextInt(bytes.length));
    assertThatThrownBy(() -> serializer.read(truncated, source))
        .isInstanceOf(ObjectIOException.class);

    bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
    try {
      assertThat(serializer.read(bytes, source).root()).isNotNull();
    } catch (ObjectIOException e) {
      assertThat(e.shouldRetry()).isFalse();
    }
  }
}
