package io.sgs.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.function.Consumer;

/** An adapter in another process, which reads and writes lines of JSON. */
final class ProcessAdapter extends Adapter implements AutoCloseable {
  private static final ObjectWriter ASCII =
      Transcript.JSON.writer().with(JsonWriteFeature.ESCAPE_NON_ASCII);

  private final Process process;

  ProcessAdapter(ProcessBuilder command) throws IOException {
    process = command.redirectErrorStream(false).start();
    readLines(process.inputReader(UTF_8), line -> report(parse(line)));
    readLines(process.errorReader(UTF_8), System.err::println);
  }

  private static void readLines(BufferedReader lines, Consumer<String> reader) {
    var thread = new Thread(() -> lines.lines().forEach(reader), "adapter");
    thread.setDaemon(true);
    thread.start();
  }

  /** A line that is not JSON becomes an event that no transcript expects. */
  private static JsonNode parse(String line) {
    try {
      return Transcript.JSON.readTree(line);
    } catch (IOException notJson) {
      return TextNode.valueOf(line);
    }
  }

  @Override
  void command(JsonNode command) throws IOException {
    process.outputWriter(UTF_8).append(ASCII.writeValueAsString(command)).append('\n').flush();
  }

  @Override
  public void close() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.toHandle().destroyForcibly();
  }
}
