package io.sgs.engine.postgres;

import io.sgs.engine.store.StoreFailedException;
import io.sgs.engine.store.StoreUnavailableException;
import java.sql.SQLException;
import java.sql.SQLTransientException;
import java.util.List;
import java.util.Objects;

/** Tells the faults of a database that pass from those that do not. */
final class Faults {
  private static final String LEASE_LOST = "SG001";
  private static final String COMMITS_LOST = "SG002";

  /**
   * Connections, a standby not yet promoted, passwords, deadlocks, resources such as disk space,
   * lock time-outs, and shutdowns.
   */
  private static final List<String> PASSING_STATES =
      List.of("08", "25006", "28", "40", "53", "55P03", "57");

  private Faults() {}

  static RuntimeException of(SQLException fault) {
    String state = Objects.requireNonNullElse(fault.getSQLState(), "");
    if (state.equals(LEASE_LOST)) {
      return leaseLost();
    }
    if (state.equals(COMMITS_LOST)) {
      return new StoreFailedException(
          "The database has lost commits that it had acknowledged, as after a restore or a failover to a standby that was behind. Start this node again to go on from what it has.");
    }
    if (fault instanceof SQLTransientException
        || PASSING_STATES.stream().anyMatch(state::startsWith)) {
      return new StoreUnavailableException("PostgreSQL: " + fault.getMessage());
    }
    return new StoreFailedException("PostgreSQL failed: " + fault.getMessage(), fault);
  }

  static StoreFailedException leaseLost() {
    return new StoreFailedException(
        "This node was silent for longer than its lease, and the others have taken over. Start it again. If it was only slow, raise sgs.cluster.lease.");
  }
}
