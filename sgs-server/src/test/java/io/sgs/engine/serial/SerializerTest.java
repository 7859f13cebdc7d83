package io.sgs.engine.serial;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SerializerTest {
  @Test
  void referencesAreBoundToTheReadingSource() {
    var source = new MapSource();
    source.objects.put(7L, () -> "seven");
    var serializer = new Serializer(new MemoryCatalog(), getClass().getClassLoader(), 1 << 20);
    var set = new HashSet<>(Set.of(new ObjectReference<>(7, new MapSource())));
    var loaded = serializer.read(serializer.write(set, source), source);
    assertThat(((ObjectReference<?>) ((Set<?>) loaded.root()).iterator().next()).get())
        .isEqualTo("seven");
    assertThat(serializer.writeIfChanged(loaded.root(), loaded.baseline(), source)).isNull();
  }
}
