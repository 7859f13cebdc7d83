package io.sgs.perf.server;

import java.util.Arrays;

/**
 * A server's state at one moment. Sizes are in bytes, and -1 stands for unknown.
 *
 * @param cpuNanos since the process started
 * @param gcNanos all pauses since the process started, but for those that the harness asked for
 * @param maxGcPauseNanos since the previous reading
 * @param maxLoopLagNanos since the previous reading
 */
public record Gauges(
    long sessions,
    long heap,
    long heapLimit,
    long direct,
    long directLimit,
    long cpuNanos,
    long gcNanos,
    long maxGcPauseNanos,
    long maxLoopLagNanos,
    long fileLimit,
    long resident,
    long files,
    StoreWork store) {

  /** Joins what {@link Probe#read} said inside the process to what is seen from outside. */
  static Gauges parse(String line, long resident, long files) {
    long[] n = Arrays.stream(line.split(" ", -1)).mapToLong(Long::parseLong).toArray();
    // An earlier release's probe gives fewer numbers.
    StoreWork store =
        n.length > 14
            ? new StoreWork(n[10], n[11], n[12], n[13], n[14], -1)
            : n.length > 10 ? new StoreWork(n[10], n[11], n[12], -1, -1, -1) : StoreWork.NONE;
    return new Gauges(
        n[0], n[1], n[2], n[3], n[4], n[5], n[6], n[7], n[8], n[9], resident, files, store);
  }

  /** Those of two nodes together. */
  Gauges plus(Gauges other) {
    return new Gauges(
        sessions + other.sessions,
        heap + other.heap,
        heapLimit + other.heapLimit,
        direct + other.direct,
        directLimit + other.directLimit,
        cpuNanos + other.cpuNanos,
        gcNanos + other.gcNanos,
        Math.max(maxGcPauseNanos, other.maxGcPauseNanos),
        Math.max(maxLoopLagNanos, other.maxLoopLagNanos),
        fileLimit + other.fileLimit,
        resident + other.resident,
        files + other.files,
        store.plus(other.store));
  }

  /** What still counts of a process that has ended: its running totals. */
  Gauges spent() {
    return new Gauges(0, 0, 0, 0, 0, cpuNanos, gcNanos, 0, -1, 0, 0, 0, store);
  }

  /** To be added to those of the nodes. */
  static Gauges ofDatabase(long cpuNanos) {
    return new Gauges(0, 0, 0, 0, 0, 0, 0, 0, -1, 0, 0, 0, new StoreWork(0, 0, 0, 0, 0, cpuNanos));
  }

  /** The greater of each gauge, given a later reading. */
  public Gauges max(Gauges other) {
    return new Gauges(
        Math.max(sessions, other.sessions),
        Math.max(heap, other.heap),
        Math.max(heapLimit, other.heapLimit),
        Math.max(direct, other.direct),
        Math.max(directLimit, other.directLimit),
        Math.max(cpuNanos, other.cpuNanos),
        Math.max(gcNanos, other.gcNanos),
        Math.max(maxGcPauseNanos, other.maxGcPauseNanos),
        Math.max(maxLoopLagNanos, other.maxLoopLagNanos),
        Math.max(fileLimit, other.fileLimit),
        Math.max(resident, other.resident),
        Math.max(files, other.files),
        other.store);
  }

  public Gauges withResident(long bytes) {
    return new Gauges(
        sessions,
        heap,
        heapLimit,
        direct,
        directLimit,
        cpuNanos,
        gcNanos,
        maxGcPauseNanos,
        maxLoopLagNanos,
        fileLimit,
        bytes,
        files,
        store);
  }

  public long heapAndDirect() {
    return heap + direct;
  }
}
