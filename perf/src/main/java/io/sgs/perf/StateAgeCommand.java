package io.sgs.perf;

import io.sgs.perf.process.LoadFailure;
import io.sgs.perf.process.UsageException;
import io.sgs.perf.rooms.Plaza;
import io.sgs.perf.rooms.StateAgeMeter;
import io.sgs.perf.server.ThrowawayCertificate;
import io.sgs.server.SgsServer;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.HdrHistogram.Histogram;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The two ends of the measurement that {@code perf/lossy-link.py} runs across its link. */
@Command(
    name = "sgs load state-age",
    hidden = true,
    sortOptions = false,
    description =
        "Compares the age of a room's newest state over WebSocket and WebTransport. perf/lossy-link.py runs both of its ends.")
final class StateAgeCommand {
  private static final int PORT = 8443;

  @Option(names = "--serve", description = "Be the server, until the standard input ends.")
  boolean serve;

  @Option(names = "--host", required = true, description = "The server's address.")
  String host = "";

  @Option(names = "--folder", required = true, description = "An empty folder that both ends see.")
  Path folder = Path.of("");

  @Option(names = "--clients", description = "Players on each transport (8).")
  int clients = 8;

  @Option(names = "--seconds", description = "How long to measure (45).")
  int seconds = 45;

  @Option(names = "--delay", description = "The link's delay each way, in milliseconds (50).")
  int delayMillis = 50;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  static int run(List<String> arguments, PrintWriter out) {
    StateAgeCommand command = Arguments.parse(new StateAgeCommand(), arguments);
    try {
      if (command.help) {
        Arguments.parser(command).usage(out);
      } else if (command.serve) {
        command.serve(out);
      } else {
        command.measure(out);
      }
      return Main.PASSED;
    } catch (IOException e) {
      throw new LoadFailure("The measurement failed: " + e.getMessage(), e);
    }
  }

  private void serve(PrintWriter out) throws IOException {
    var settings = new Properties();
    settings.setProperty("sgs.app.name", "state-age");
    settings.setProperty("sgs.app.listener", Plaza.Game.class.getName());
    settings.setProperty("sgs.app.root", folder.resolve("data").toString());
    settings.setProperty("sgs.net.address", host);
    settings.setProperty("sgs.web.port", Integer.toString(PORT));
    settings.setProperty("sgs.web.tls", "true");
    settings.setProperty("sgs.webtransport.port", Integer.toString(PORT));
    settings.setProperty(
        "sgs.tls.certificate", ThrowawayCertificate.writeIn(folder, host).file().toString());
    try (SgsServer server = SgsServer.start(settings)) {
      out.println("ready " + server.webPort());
      System.in.readAllBytes();
    }
  }

  private void measure(PrintWriter out) throws IOException {
    UsageException.within("--clients", clients, 1, 50);
    UsageException.within("--seconds", seconds, 1, 3600);
    UsageException.within("--delay", delayMillis, 0, 1000);
    var login = new Properties();
    login.setProperty("host", host);
    login.setProperty("port", Integer.toString(PORT));
    login.setProperty("trust", folder.resolve("certificate.pem").toString());
    login.setProperty("connectTimeout", "20000");
    var meter = new StateAgeMeter(Duration.ofMillis(delayMillis));
    List<String> transports = List.of("wss", "webtransport");
    Map<String, Histogram> ages =
        meter.measure(login, transports, clients, Duration.ofSeconds(seconds));
    out.printf("%-13s %8s %8s %8s %8s%n", "Age in ms", "p50", "p99", "p99.9", "frames");
    ages.forEach(
        (transport, micros) ->
            out.printf(
                "%-13s %8.1f %8.1f %8.1f %8d%n",
                transport,
                micros.getValueAtPercentile(50) / 1e3,
                micros.getValueAtPercentile(99) / 1e3,
                micros.getValueAtPercentile(99.9) / 1e3,
                micros.getTotalCount()));
    double[] p99 = ages.values().stream().mapToDouble(h -> h.getValueAtPercentile(99)).toArray();
    out.printf("WebTransport's p99 is %.2f of WebSocket's.%n", p99[1] / p99[0]);
  }
}
