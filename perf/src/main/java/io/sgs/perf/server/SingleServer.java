package io.sgs.perf.server;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** A server on its embedded store, or a baseline. */
public final class SingleServer implements Servers {
  private final ServerSpec spec;
  private final Path folder;
  private final Consumer<String> log;
  private final List<String> earlierComplaints = new ArrayList<>();
  private ServerProcess server;

  public SingleServer(ServerSpec spec, Path folder, Consumer<String> log) {
    this.spec = spec;
    this.folder = folder;
    this.log = log;
    this.server = new ServerProcess(spec, folder, log);
  }

  /** Stops it in good order, and returns once another serves its store. */
  public void stopAndRestart() {
    server.stop();
    replace(spec);
  }

  /** Kills it with SIGKILL, and returns once another serves its store on the same port. */
  public void killAndRestart() {
    replace(spec.onPort(server.port()));
  }

  private void replace(ServerSpec next) {
    server.close();
    server.process().complaints().ifPresent(earlierComplaints::add);
    server = new ServerProcess(next, folder, log);
  }

  @Override
  public List<ServerProcess> all() {
    return List.of(server);
  }

  @Override
  public Gauges read(Function<ServerProcess, Gauges> reading) {
    return reading.apply(server);
  }

  @Override
  public List<String> complaints() {
    return Stream.concat(earlierComplaints.stream(), server.process().complaints().stream())
        .toList();
  }

  @Override
  public void close() {
    server.close();
  }
}
