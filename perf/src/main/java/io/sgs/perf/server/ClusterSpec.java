package io.sgs.perf.server;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to run a world on PostgreSQL.
 *
 * @param url the user's database, or null to start one
 * @param databaseSettings of the one that is started, each as {@code key=value}
 * @param delay what a relay adds to each round trip to the one that is started
 */
public record ClusterSpec(
    int nodes, @Nullable String url, List<String> databaseSettings, Duration delay) {
  public static final int MAX_NODES = 30;
}
