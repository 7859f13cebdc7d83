package io.sgs.perf;

import com.google.common.net.HostAndPort;
import com.google.common.util.concurrent.Uninterruptibles;
import io.sgs.perf.drone.Drone;
import io.sgs.perf.generator.LocalGenerator;
import io.sgs.perf.process.LoadFailure;
import io.sgs.perf.process.UsageException;
import io.sgs.perf.script.Scripts;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "sgs load drone",
    sortOptions = false,
    description = "Makes load for any run that holds the token, until it is stopped.")
final class DroneCommand {
  @Option(
      names = "--listen",
      paramLabel = "HOST:PORT",
      description = "Where runs reach it (127.0.0.1:62970).")
  HostAndPort listen = HostAndPort.fromParts("127.0.0.1", 62_970);

  @Mixin GeneratorOptions generator = new GeneratorOptions();

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  static int run(List<String> arguments, PrintWriter out) {
    DroneCommand command = Arguments.parse(new DroneCommand(), arguments);
    if (command.help) {
      Arguments.parser(command).usage(out);
    } else {
      command.serve(out);
    }
    return Main.PASSED;
  }

  private void serve(PrintWriter out) {
    ClassLoader bots = generator.bots();
    int threads = generator.threads();
    var address = new InetSocketAddress(listen.getHost(), listen.getPort());
    // Unresolved, it would mean every interface.
    UsageException.unless(!address.isUnresolved(), "The host " + listen.getHost() + " is unknown.");
    try (var drone =
        new Drone(
            address,
            generator.token(),
            plan ->
                LocalGenerator.overSockets(
                    plan, Scripts.of(plan, bots), threads, generator.sources))) {
      out.println(
          "A drone is ready on %s, with room for %d clients."
              .formatted(
                  HostAndPort.fromParts(listen.getHost(), drone.port()),
                  LocalGenerator.freeFiles()));
      out.flush();
      Uninterruptibles.awaitUninterruptibly(new CountDownLatch(1));
    } catch (IOException e) {
      throw new LoadFailure(
          "Cannot listen on " + listen + ": " + e.getMessage() + ". Change --listen.", e);
    }
  }
}
