package io.sgs.perf.server;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to run a world on PostgreSQL.
 *
 * @param url the user's database, or null to start one
 * @param databaseSettings of the one that is started, each as {@code key=value}
 */
public record ClusterSpec(int nodes, @Nullable String url, List<String> databaseSettings) {}
