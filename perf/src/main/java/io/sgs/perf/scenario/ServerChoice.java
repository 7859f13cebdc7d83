package io.sgs.perf.scenario;

import io.sgs.perf.server.ServerKind;

/**
 * What the command line says of the server that takes a load.
 *
 * @param app whether it serves the user's properties file
 * @param target whether it is the user's running server
 * @param nodes 0 for the embedded store
 * @param usersDatabase whether the nodes use a database that the harness did not start
 * @param withRelease whether another release is among the servers of this run
 */
public record ServerChoice(
    ServerKind kind,
    boolean app,
    boolean target,
    String transport,
    int nodes,
    boolean usersDatabase,
    boolean withRelease) {
  boolean isBaseline() {
    return kind != ServerKind.SGS;
  }

  /** Whether the game is the user's, whose messages the harness does not know. */
  boolean foreignGame() {
    return app || target;
  }
}
