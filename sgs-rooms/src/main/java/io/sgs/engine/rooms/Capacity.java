package io.sgs.engine.rooms;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import io.sgs.engine.boot.Peers;
import io.sgs.engine.boot.RoomModule;
import io.sgs.engine.config.Config;
import io.sgs.engine.config.Settings;
import io.sgs.engine.runtime.Platform;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

/** Measures the {@link Load} of this server's rooms. Thread-safe. */
final class Capacity {
  private static final long REFRESH_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  /** What a room is taken to cost until some room has been measured. */
  private static final double GUESSED_CORES = 0.002;

  private final Collection<RoomHost> hosts;
  private final Platform platform;
  private final Peers peers;
  private final int maxRooms;
  private final int maxPercent;
  private final List<String> labels;

  @GuardedBy("this")
  private double coresPerRoom = GUESSED_CORES;

  @GuardedBy("this")
  private double measuredCores;

  @GuardedBy("this")
  private int measuredRooms;

  @GuardedBy("this")
  private long refreshedNanos;

  /** {@code hosts} is a live view. */
  Capacity(Collection<RoomHost> hosts, RoomModule.Parts parts) {
    Config config = parts.config();
    this.hosts = hosts;
    this.platform = parts.platform();
    this.peers = parts.peers();
    this.maxRooms = config.get(Settings.ROOMS_MAX);
    this.maxPercent = config.get(Settings.ROOMS_LOAD_MAX);
    this.labels = config.get(Settings.CLUSTER_LABELS);
    this.refreshedNanos = platform.nanoTime();
  }

  synchronized Load load() {
    // A room that has ended keeps its host until it is deleted, and its listener may open the next.
    int count =
        hosts.size() < maxRooms
            ? hosts.size()
            : (int) hosts.stream().filter(host -> !host.isIdle()).count();
    if (platform.nanoTime() - refreshedNanos >= REFRESH_NANOS) {
      refresh();
    }
    double cores = measuredCores + Math.max(0, count - measuredRooms) * coresPerRoom;
    double percentPerCore = 100.0 / platform.cores();
    return new Load(
        count,
        maxRooms,
        cores * percentPerCore,
        coresPerRoom * percentPerCore,
        maxPercent,
        labels,
        peers.build());
  }

  /** New rooms count as the median, so that one slow room does not pass for the rule. */
  @GuardedBy("this")
  private void refresh() {
    double[] measured =
        hosts.stream()
            .map(RoomHost::currentRun)
            .filter(Objects::nonNull)
            .mapToDouble(run -> run.statistics.cores())
            .filter(cores -> cores != RunStatistics.UNMEASURED)
            .sorted()
            .toArray();
    measuredRooms = measured.length;
    measuredCores = Arrays.stream(measured).sum();
    coresPerRoom = measured.length < 3 ? GUESSED_CORES : measured[measured.length / 2];
    refreshedNanos = platform.nanoTime();
  }
}
