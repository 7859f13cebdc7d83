/**
 * What an engine does differently when it shares its store with other nodes.
 *
 * <pre>
 * attempt -[worker]-> SpeculativeCommitLog -[writer]-> SharedStore -> released, or rolled back
 * miss or scan -[worker]-> LoadingAttempt -[loader]-> BatchLoader -> the attempt goes on, or anew
 * send to another node -> ClusterRouter -> that node's log -[its writer]-> RemoteLogReader
 * resume at another node -> MovingGateway -> Move -[release]-> Moves -> the session goes on
 * </pre>
 *
 * Start at {@link io.sgs.engine.cluster.ClusterTopology}, which lists the parts that replace a lone
 * server's. {@code Turns} and {@code Claims} deal with objects that several nodes change. {@code
 * Failover} takes over from nodes that have gone, and {@code BuildGuard} keeps two builds of a game
 * from spoiling each other's objects.
 */
@NullMarked
package io.sgs.engine.cluster;

import org.jspecify.annotations.NullMarked;
