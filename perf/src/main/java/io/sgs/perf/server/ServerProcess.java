package io.sgs.perf.server;

import io.sgs.perf.drone.Drone;
import io.sgs.perf.drone.DroneAddress;
import io.sgs.perf.machine.Kernel;
import io.sgs.perf.process.ChildJvm;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Consumer;

/** A server that the harness started. One thread uses it. */
public final class ServerProcess implements AutoCloseable {
  /** The key, in a {@link ServerSpec}'s properties, that makes {@link #port} the web port. */
  public static final String ON_WEB_PORT_KEY = "load.web";

  /** The key that makes {@link #port} the port of WebTransport. */
  public static final String ON_UDP_PORT_KEY = "load.udp";

  /** The key that lets {@link #holdSyncs} work. */
  public static final String MAY_HOLD_KEY = "load.hold";

  /** The key that lets {@link #reload} work. */
  public static final String MAY_RELOAD_KEY = "load.reload";

  /** What a build that stayed in memory after a reload would add to. */
  public record Footprint(long metaspaceBytes, long classes, long threads) {}

  private final ChildJvm process;
  private final ProcessView view;
  private final int port;
  private final long launchedNanos;
  private final Duration bootTime;

  /** Returns once it accepts connections. It keeps its store in {@code folder}. */
  public ServerProcess(ServerSpec spec, Path folder, Consumer<String> log) {
    List<String> arguments = new ArrayList<>();
    arguments.add(spec.kind().name());
    arguments.add(spec.baselineGame());
    arguments.add(folder.toString());
    arguments.add(spec.app() == null ? "" : spec.app().toString());
    arguments.add("sgs.app.root=" + folder.resolve("data"));
    spec.properties().forEach((key, value) -> arguments.add(key + "=" + value));
    String classPath =
        spec.release() == null ? ChildJvm.OWN_CLASS_PATH : spec.release().classPath(folder);
    launchedNanos = System.nanoTime();
    process =
        spec.kind() == ServerKind.COLYSEUS
            ? new ChildJvm("Colyseus", Colyseus.command(spec), log)
            : new ChildJvm(
                "The server",
                ChildJvm.java(spec.jvmOptions(), classPath, ServerMain.class, arguments),
                log);
    view = new ProcessView(process.handle().pid());
    try {
      String[] ready = process.awaitAnswer().split(" ", -1);
      port = Integer.parseInt(ready[0]);
      bootTime = Duration.ofNanos(Long.parseLong(ready[1]));
    } catch (RuntimeException e) {
      process.close();
      throw e;
    }
  }

  public int port() {
    return port;
  }

  /** From reading the settings to accepting connections. */
  public Duration bootTime() {
    return bootTime;
  }

  /** The time since its process was launched. */
  public Duration age() {
    return Duration.ofNanos(System.nanoTime() - launchedNanos);
  }

  public ChildJvm process() {
    return process;
  }

  public Gauges read() {
    return gauges(ServerMain.READ);
  }

  /** As {@link #read}, with the heap that is live after a full collection. */
  public Gauges readLive() {
    return gauges(ServerMain.READ_LIVE);
  }

  private Gauges gauges(String question) {
    return Gauges.parse(process.ask(question), view.residentBytes(), view.openFiles());
  }

  /** Returns -1 where the system does not tell. */
  public long openSockets() {
    return view.openSockets();
  }

  /** The CPU time of the thread that every commit passes through; 0 if it is not known. */
  public long writerCpuNanos() {
    return Kernel.ofThisMachine().threadCpuNanos(process.handle().pid(), "sgs-writer");
  }

  public void measureLoopLag(boolean on) {
    process.ask(on ? ServerMain.TICK_ON : ServerMain.TICK_OFF);
  }

  /** From now on, its store takes a second over a commit, once in every two seconds. */
  public void holdSyncs() {
    process.ask(ServerMain.HOLD);
  }

  /** Returns for how many milliseconds play was held, or nothing if the server was too busy. */
  public OptionalLong reload() {
    String answer = process.ask(ServerMain.RELOAD);
    return answer.equals(ServerMain.BUSY)
        ? OptionalLong.empty()
        : OptionalLong.of(Long.parseLong(answer.replaceFirst(".* (\\d+) ms.*", "$1")));
  }

  /** It follows a full collection. */
  public Footprint readFootprint() {
    String[] n = process.ask(ServerMain.FOOTPRINT).split(" ", -1);
    return new Footprint(Long.parseLong(n[0]), Long.parseLong(n[1]), Long.parseLong(n[2]));
  }

  /** How many objects and timers the world has been filled with since this boot. */
  public long filled() {
    return Long.parseLong(process.ask(ServerMain.FILLED));
  }

  /** Opens a drone inside the server, whose clients need no sockets. */
  public DroneAddress openInProcessDrone() {
    String token = Drone.newToken();
    int dronePort = Integer.parseInt(process.ask(ServerMain.DRONE + " " + token));
    return new DroneAddress(InetAddress.getLoopbackAddress().getHostAddress(), dronePort, token);
  }

  /** How many nodes it takes to hold a lease, itself included. */
  int liveNodes() {
    return Integer.parseInt(process.ask(ServerMain.NODES));
  }

  /** How many rooms it runs. Release 0.1.0 does not answer this. */
  public int rooms() {
    return Integer.parseInt(process.ask(ServerMain.ROOMS));
  }

  /** Reads what its rooms are doing. Only a server of this build answers this. */
  public RoomGauges readRooms() {
    return RoomGauges.parse(process.ask(ServerMain.ROOM_GAUGES));
  }

  Duration lease() {
    return Duration.ofMillis(Long.parseLong(process.ask(ServerMain.LEASE)));
  }

  /** Has it send its sessions to other nodes. */
  void drain() {
    process.ask(ServerMain.DRAIN);
  }

  /** Shuts it down in good order, for another boot on the same store. */
  public void stop() {
    process.ask(ServerMain.STOP);
    process.awaitExit();
  }

  @Override
  public void close() {
    process.close();
  }
}
