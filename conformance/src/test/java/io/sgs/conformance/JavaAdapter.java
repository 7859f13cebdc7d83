package io.sgs.conformance;

import static io.sgs.conformance.Transcript.JSON;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicBoolean;

/** Drives the Java clients in the runner's own process. */
final class JavaAdapter extends Adapter {
  /** A program that uses one layer of the client, for one transcript. */
  interface Program {
    void run(String command, JsonNode arguments) throws IOException;

    void stop();
  }

  interface Reporter {
    void tell(Object... event);
  }

  private final Path folder;
  private Program program;
  private AtomicBoolean stopped;

  JavaAdapter(Path folder) {
    this.folder = folder;
  }

  @Override
  void command(JsonNode command) {
    try {
      switch (command.get(0).asText()) {
        case "start" -> start(command.get(1));
        case "stop" -> {
          stopped.set(true);
          program.stop();
        }
        default -> program.run(command.get(0).asText(), command);
      }
      tell("done");
    } catch (IOException | RuntimeException failure) {
      tell("threw", failure.toString());
    }
  }

  private void start(JsonNode options) throws IOException {
    var url = URI.create(options.get("url").asText());
    var server = new Properties();
    options.forEachEntry((name, value) -> server.setProperty(name, value.asText()));
    server.setProperty("transport", url.getScheme());
    server.setProperty("host", url.getHost());
    server.setProperty("port", Integer.toString(url.getPort()));
    server.setProperty("path", url.getPath() + FakeNodes.ROUTE);

    var over = new AtomicBoolean();
    stopped = over;
    Reporter out =
        event -> {
          if (!over.get()) {
            tell(event);
          }
        };
    String layer = options.get("layer").asText();
    program =
        layer.equals("records")
            ? new RecordsProgram(
                server, Files.createTempDirectory(folder, "").resolve("device"), out)
            : new RawProgram(server, layer.equals("rooms"), out);
  }

  private void tell(Object... line) {
    try {
      // Going through text gives numbers the form that they have from any other adapter.
      report(JSON.readTree(JSON.writeValueAsString(Arrays.asList(line))));
    } catch (IOException unwritable) {
      throw new IllegalArgumentException(unwritable);
    }
  }
}
