package io.sgs.acceptance.commands;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.acceptance.Shell;
import java.io.IOException;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Types one page's commands, as its reader would. A server runs on while the next commands are
 * typed, until another server or a store command needs its place. The page's ports, addresses and
 * absolute paths become free ports, loopback addresses and folders of the test's own.
 */
final class Terminal implements AutoCloseable {
  private static final Map<String, String> PORT_SETTINGS =
      Map.of(
          "62964", "sgs.net.port",
          "62965", "sgs.acceptor.text.port",
          "8080", "sgs.web.port",
          "8081", "sgs.admin.port");
  private static final String DRONE_PORT = "62970";
  private static final String LINK = "(?<=link(=|\":\"))\\w+";

  private final Map<String, String> environment = new HashMap<>();

  /** From a pattern in a command to what replaces it. */
  private final Map<String, String> replacements = new LinkedHashMap<>();

  private final List<Process> background = new ArrayList<>();
  private Path folder;
  private @Nullable Process server;

  Terminal(Path checkout) throws IOException {
    folder = checkout;
    // Short runs start sooner without the optimizing compiler.
    export("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1");
    String elsewhere = Files.createDirectory(checkout.resolve("elsewhere")).toString();
    replacements.put("(?<=[ =]|^)(/opt|/tmp|~)(?=/)", elsewhere);
    replacements.put("path/to/sgs", checkout.toString());
    replacements.put("\\b10\\.0\\.0\\.", "127.0.0.");
    int port = ThreadLocalRandom.current().nextInt(10_000, 30_000);
    for (String printed : PORT_SETTINGS.keySet()) {
      port = freePortAfter(port);
      replacements.put("(?<=[ :=])" + printed + "\\b", Integer.toString(port));
    }
    replacements.put("(?<=:)" + DRONE_PORT, Integer.toString(freePortAfter(port)));
  }

  /** The range is below the one that outgoing connections take their ports from. */
  private static int freePortAfter(int taken) {
    for (int port = taken + 1; ; port++) {
      try (var unused = new ServerSocket(port)) {
        return port;
      } catch (IOException inUse) {
        // The next one may be free.
      }
    }
  }

  void export(String variable, String value) {
    environment.put(variable, value);
  }

  void type(String... commands) throws IOException, InterruptedException {
    for (String command : commands) {
      type(new PrintedCommand(command, null));
    }
  }

  void type(PrintedCommand printed) throws IOException, InterruptedException {
    String command = SmallCommand.of(printed.text());
    boolean serves = command.contains("sgs run ") || command.contains("sgs dev ");
    if (serves || command.contains("sgs store ")) {
      stopServer();
    }
    if (command.startsWith("cd ")) {
      folder = folder.resolve(command.substring("cd ".length()));
      assertThat(folder).isDirectory();
    } else if (serves) {
      var onOurPorts = new StringBuilder(command).append(" -Dsgs.net.address=127.0.0.1");
      PORT_SETTINGS.forEach((port, key) -> onOurPorts.append(" -D" + key + "=" + port));
      boolean develops = command.contains("sgs dev ");
      server = start("env " + onOurPorts + (develops ? " --debug-port 0" : ""));
      Shell.await(server, develops ? "is live after" : "is ready on");
    } else if (command.contains("sgs load drone")) {
      Shell.await(start(command), "A drone is ready");
    } else if (printed.lastOutput() != null) {
      Process process = start(command);
      if (Pattern.compile("/sgs/sse\\b").matcher(command).find()) {
        replacements.put(LINK, Shell.await(process, LINK).group());
      }
      Shell.await(process, "^" + Pattern.quote(printed.lastOutput()) + "$");
    } else {
      Shell.run(folder, localized(command), environment);
    }
  }

  private Process start(String command) throws IOException {
    Process process = Shell.start(folder, localized(command), environment);
    background.add(process);
    return process;
  }

  private String localized(String command) {
    String changed = command;
    for (var replacement : replacements.entrySet()) {
      changed = changed.replaceAll(replacement.getKey(), replacement.getValue());
    }
    return changed;
  }

  void stopServer() throws InterruptedException {
    if (server != null) {
      server.toHandle().destroy();
      assertThat(server.waitFor()).as("the server's exit status").isZero();
      server = null;
    }
  }

  @Override
  public void close() {
    background.forEach(Shell::end);
  }
}
