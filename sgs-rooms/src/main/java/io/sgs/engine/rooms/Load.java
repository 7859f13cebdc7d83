package io.sgs.engine.rooms;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * How busy one server is with rooms, and how busy it may be. A node publishes this with its lease.
 *
 * @param percent the share of the server's cores that its rooms take
 * @param percentPerRoom what one more room is expected to add to that
 * @param build is as {@code Peers.build} gives it
 */
record Load(
    int rooms,
    int maxRooms,
    double percent,
    double percentPerRoom,
    int maxPercent,
    List<String> labels,
    int build) {
  /** Returns null for a node that runs no rooms, or has not started them yet. */
  static @Nullable Load of(Map<String, String> attributes) {
    UnaryOperator<String> get = name -> requireNonNull(attributes.get("rooms." + name));
    return attributes.containsKey("rooms.count")
        ? new Load(
            Integer.parseInt(get.apply("count")),
            Integer.parseInt(get.apply("max")),
            Double.parseDouble(get.apply("load")),
            Double.parseDouble(get.apply("load.each")),
            Integer.parseInt(get.apply("load.max")),
            Splitter.on(',').omitEmptyStrings().splitToList(get.apply("labels")),
            Integer.parseInt(get.apply("build")))
        : null;
  }

  Map<String, String> toAttributes() {
    return Map.of(
        "rooms.count",
        String.valueOf(rooms),
        "rooms.max",
        String.valueOf(maxRooms),
        "rooms.load",
        String.valueOf(percent),
        "rooms.load.each",
        String.valueOf(percentPerRoom),
        "rooms.load.max",
        String.valueOf(maxPercent),
        "rooms.labels",
        String.join(",", labels),
        "rooms.build",
        String.valueOf(build));
  }

  /**
   * This load once the server has at least {@code count} rooms, if each new one costs {@code each}.
   */
  Load grownTo(int count, double each) {
    return count <= rooms
        ? this
        : new Load(
            count, maxRooms, percent + (count - rooms) * each, each, maxPercent, labels, build);
  }

  /** How near the server is to the nearer of its two limits, where 1 is at it. */
  double fullness() {
    return Math.max((double) rooms / maxRooms, percent / maxPercent);
  }

  /** Returns why the server takes no other room, or null if it does. */
  @Nullable String refusal(String server) {
    if (rooms >= maxRooms) {
      return "%s has %d rooms, which is its limit (sgs.rooms.max).".formatted(server, rooms);
    }
    return Math.round(percent) < maxPercent
        ? null
        : "%s's %d rooms take %d%% of its cores, and its limit is %d%% (sgs.rooms.load.max)."
            .formatted(server, rooms, Math.round(percent), maxPercent);
  }
}
