package io.sgs.conformance;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.sgs.engine.web.Programs;
import io.sgs.testsupport.CSharp;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Every client passes every transcript. */
class ClientsTest {
  @TestFactory
  Stream<DynamicTest> java(@TempDir Path folder) throws IOException {
    return suite(new JavaAdapter(folder), "tcp");
  }

  /** Only a WebSocket has a path. */
  @TestFactory
  Stream<DynamicTest> javaOverWebSocket(@TempDir Path folder) throws IOException {
    return suite(new JavaAdapter(folder), "ws")
        .filter(test -> test.getDisplayName().startsWith("paths:"));
  }

  @TestFactory
  @Tag("slow")
  Stream<DynamicTest> browser() throws IOException {
    // Node.js 20 has WebSocket only behind this flag, which later versions still accept.
    String node = Programs.find("node");
    return suite(
        new ProcessBuilder(node, "--experimental-websocket", "src/test/js/adapter.js"), "ws");
  }

  @TestFactory
  @Tag("slow")
  Stream<DynamicTest> csharpOnDotNet() throws Exception {
    return suite(CSharp.tests("dotnet", "ConformanceChecks"), "tcp");
  }

  @TestFactory
  @Tag("slow")
  Stream<DynamicTest> csharpOnMono() throws Exception {
    return suite(CSharp.tests("mono", "ConformanceChecks"), "ws");
  }

  @TestFactory
  @EnabledIfSystemProperty(named = "adapter", matches = ".+")
  Stream<DynamicTest> yours() throws IOException {
    var command = new ProcessBuilder(System.getProperty("adapter").split(" +", -1));
    return suite(command, System.getProperty("scheme", "tcp"));
  }

  private static Stream<DynamicTest> suite(ProcessBuilder command, String scheme)
      throws IOException {
    var adapter = new ProcessAdapter(command);
    return suite(adapter, scheme).onClose(adapter::close);
  }

  private static Stream<DynamicTest> suite(Adapter adapter, String scheme) throws IOException {
    return Transcript.all().stream()
        .filter(each -> each.name().contains(System.getProperty("transcripts", "")))
        .map(each -> dynamicTest(each.name(), () -> ServerRole.run(each, adapter, scheme)));
  }
}
