package io.sgs.conformance;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.sgs.engine.web.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Every client passes every transcript. */
class ClientsTest {
  @TestFactory
  Stream<DynamicTest> java(@TempDir Path folder) throws IOException {
    return suite(new JavaAdapter(folder), "tcp");
  }

  @TestFactory
  Stream<DynamicTest> browser() throws IOException {
    // Node.js 20 has WebSocket only behind this flag, which later versions still accept.
    return suite("ws", Programs.find("node"), "--experimental-websocket", "src/test/js/adapter.js");
  }

  @TestFactory
  @EnabledIfSystemProperty(named = "adapter", matches = ".+")
  Stream<DynamicTest> yours() throws IOException {
    return suite(System.getProperty("scheme", "tcp"), System.getProperty("adapter").split(" +"));
  }

  private static Stream<DynamicTest> suite(String scheme, String... command) throws IOException {
    var adapter = new ProcessAdapter(new ProcessBuilder(command));
    return suite(adapter, scheme).onClose(adapter::close);
  }

  private static Stream<DynamicTest> suite(Adapter adapter, String scheme) throws IOException {
    return Transcript.all().stream()
        .filter(each -> each.name().contains(System.getProperty("transcripts", "")))
        .map(each -> dynamicTest(each.name(), () -> ServerRole.run(each, adapter, scheme)));
  }
}
