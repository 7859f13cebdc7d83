package io.sgs.perf.trial;

import io.sgs.perf.generator.Endpoint;
import io.sgs.perf.server.ClusterSpec;
import io.sgs.perf.server.ServerSpec;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What a trial is set up with.
 *
 * @param server the server to start, or null to aim at one that is running
 * @param cluster null unless that server is to run as nodes on PostgreSQL
 * @param endpoint its port counts only if no server is started
 * @param filling how many objects and timers the server's settings fill its world with
 * @param patience how long the trial waits without any progress before it fails
 * @param stopsCleanly whether the server exits in good order, as a profiler needs, or is killed
 */
public record Setup(
    @Nullable ServerSpec server,
    @Nullable ClusterSpec cluster,
    Endpoint endpoint,
    Path storeParent,
    long filling,
    Fleet fleet,
    Duration patience,
    boolean stopsCleanly) {}
