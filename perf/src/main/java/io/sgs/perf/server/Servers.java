package io.sgs.perf.server;

import java.util.List;
import java.util.function.Function;

/** The processes that serve one world. One thread uses them. */
public interface Servers extends AutoCloseable {
  /** Those that run now, oldest first. */
  List<ServerProcess> all();

  /** Takes {@code reading} of each process, and adds them up. */
  Gauges read(Function<ServerProcess, Gauges> reading);

  /** The warnings and errors that they have logged, those that have ended included. */
  List<String> complaints();

  @Override
  void close();

  default List<Integer> ports() {
    return all().stream().map(ServerProcess::port).toList();
  }
}
