package io.sgs.perf.drone;

import com.google.common.base.Splitter;
import com.google.common.net.InetAddresses;
import io.netty.util.ResourceLeakDetector;
import io.sgs.perf.generator.LocalGenerator;
import io.sgs.perf.process.ChildJvm;
import io.sgs.perf.process.Parent;
import io.sgs.perf.script.Bots;
import io.sgs.perf.script.Scripts;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A drone in a child process, which brings its own allowance of open files. */
public final class LocalDrone implements AutoCloseable {
  private final ChildJvm process;

  public LocalDrone(int threads, List<InetAddress> sources, List<Path> botClassPath) {
    List<String> arguments = new ArrayList<>();
    arguments.add(Integer.toString(threads));
    arguments.add(String.join(",", sources.stream().map(InetAddress::getHostAddress).toList()));
    botClassPath.forEach(entry -> arguments.add(entry.toString()));
    process = new ChildJvm("A drone", List.of(), LocalDrone.class, arguments, line -> {});
  }

  /** Waits for it to listen. The token goes through a pipe, where other users cannot see it. */
  public DroneAddress open() {
    String token = Drone.newToken();
    int port = Integer.parseInt(process.ask(token));
    return new DroneAddress(InetAddress.getLoopbackAddress().getHostAddress(), port, token);
  }

  @Override
  public void close() {
    process.close();
  }

  public static void main(String[] arguments) throws IOException, InterruptedException {
    ResourceLeakDetector.setLevel(ResourceLeakDetector.Level.DISABLED);
    var parent = new Parent(() -> {});
    int threads = Integer.parseInt(arguments[0]);
    List<InetAddress> sources =
        Splitter.on(',')
            .omitEmptyStrings()
            .splitToStream(arguments[1])
            .map(InetAddresses::forString)
            .toList();
    ClassLoader bots = Bots.loader(Arrays.stream(arguments).skip(2).map(Path::of).toList());
    try (var drone =
        new Drone(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
            parent.nextQuestion(),
            plan -> LocalGenerator.overSockets(plan, Scripts.of(plan, bots), threads, sources))) {
      parent.answer(Integer.toString(drone.port()));
      parent.nextQuestion();
    }
  }
}
