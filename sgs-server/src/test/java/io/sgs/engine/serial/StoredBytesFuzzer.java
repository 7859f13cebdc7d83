package io.sgs.engine.serial;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.sgs.app.ObjectIOException;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

/** Stored objects of both forms. Damage must give the one exception that callers expect. */
class StoredBytesFuzzer {
  private static final MemoryCatalog CATALOG = new MemoryCatalog();
  private static final Serializer SERIALIZER =
      new Serializer(CATALOG, StoredBytesFuzzer.class.getClassLoader(), 1 << 20);
  private static final List<byte[]> GRAPHS =
      IntStream.range(0, 16)
          .mapToObj(seed -> SERIALIZER.write(Graphs.make(seed, seed % 2 == 0), new MapSource()))
          .toList();

  static Stream<byte[]> objects() {
    return GRAPHS.stream();
  }

  @MethodSource
  @FuzzTest
  void objects(byte[] bytes) {
    try (JsonGenerator json = new JsonFactory().createGenerator(Writer.nullWriter())) {
      new Decoder(CATALOG).decode(bytes).writeJson(json);
    } catch (IOException damaged) {
      assertThat(damaged).message().isNotBlank();
    }
    try {
      assertThat(SERIALIZER.readOnly(bytes, new MapSource()) != null).isTrue();
    } catch (ObjectIOException damaged) {
      assertThat(damaged.shouldRetry()).isFalse();
    }
  }
}
