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
    long files) {

  /** Joins what {@link Probe#read} said inside the process to what is seen from outside. */
  static Gauges parse(String line, long resident, long files) {
    long[] n = Arrays.stream(line.split(" ", -1)).mapToLong(Long::parseLong).toArray();
    return new Gauges(n[0], n[1], n[2], n[3], n[4], n[5], n[6], n[7], n[8], n[9], resident, files);
  }

  /** The greater of each gauge. */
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
        Math.max(files, other.files));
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
        files);
  }

  public long heapAndDirect() {
    return heap + direct;
  }
}
