package io.sgs.engine.postgres;

import com.google.common.base.CharMatcher;
import com.google.common.base.Throwables;
import io.sgs.engine.store.StoreFailedException;
import io.sgs.engine.store.StoreUnavailableException;
import java.net.UnknownHostException;
import java.security.GeneralSecurityException;
import java.sql.SQLException;
import java.sql.SQLTransientException;
import java.util.List;
import java.util.Objects;

/** Tells the faults of a database that pass from those that do not. */
final class Faults {
  /** Among the faults of passwords, which pass. */
  static final String NO_PASSWORD_FILE = "28SG1";

  static final String RIGHTS_FIX =
      "Connect as the role that owns the schema and its sgs_ tables, or grant this role membership of that one.";

  private static final String NO_RIGHTS = "42501";
  private static final String LEASE_LOST = "SG001";
  private static final String COMMITS_LOST = "SG002";
  private static final String UNSYNCED_IN_CRASH = "SG003";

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
    if (state.equals(UNSYNCED_IN_CRASH)) {
      return new StoreFailedException(
          "The database has crashed, and with sgs.store.sync=false it may have lost commits that players have heard of. Start this node again to go on from what it has.");
    }
    if (state.equals(NO_RIGHTS)) {
      return new StoreFailedException("PostgreSQL refused: " + sentence(fault) + " " + RIGHTS_FIX);
    }
    if (fault instanceof SQLTransientException
        || PASSING_STATES.stream().anyMatch(state::startsWith)) {
      return new StoreUnavailableException("PostgreSQL: " + fault.getMessage());
    }
    return new StoreFailedException("PostgreSQL failed: " + fault.getMessage(), fault);
  }

  /** For a first connection that failed. */
  static StoreFailedException atStart(SQLException fault, DatabaseUrl url) {
    return new StoreFailedException(
        "Cannot connect to PostgreSQL at %s. %s %s"
            .formatted(url, sentence(fault), fixFor(fault))
            .strip());
  }

  private static String fixFor(SQLException fault) {
    String passwords = "in sgs.cluster.password.file, in sgs.cluster.url or in PGPASSWORD";
    String message = sentence(fault);
    return switch (Objects.requireNonNullElse(fault.getSQLState(), "")) {
      case NO_PASSWORD_FILE -> "";
      case "28P01" ->
          "Check the user, and the password " + passwords + "; the first of those counts.";
      case "28000" ->
          "Check the user, and that pg_hba.conf lets it in from this machine, with this sslmode.";
      case "3D000" -> "Create it with CREATE DATABASE, or correct its name in sgs.cluster.url.";
      case NO_RIGHTS -> "Let the role in with GRANT CONNECT ON DATABASE.";
      case "53300" -> "Raise max_connections, or lower sgs.cluster.read.connections.";
      // The driver has no states of its own for these.
      default -> {
        if (message.contains("password") && !message.contains("SSL")) {
          yield "Give the password " + passwords + ".";
        } else if (message.contains("hostnameverifier")) {
          yield "The server's certificate is for another host. Put a name that it lists in sgs.cluster.url.";
        } else if (message.contains("does not support SSL")) {
          yield "Turn ssl on in postgresql.conf, or on a private network set sslmode=disable.";
        } else if (message.contains("certificate") || isOfCertificates(fault)) {
          yield "Set sslrootcert in sgs.cluster.url to the PEM file of the authority that signed the server's certificate, or to system for a public one, and check that the certificate has not expired.";
        }
        yield "Check sgs.cluster.url, and that the database is running and can be reached from here.";
      }
    };
  }

  private static boolean isOfCertificates(SQLException fault) {
    return Throwables.getCausalChain(fault).stream()
        .anyMatch(GeneralSecurityException.class::isInstance);
  }

  private static String sentence(SQLException fault) {
    String text = CharMatcher.whitespace().trimAndCollapseFrom("" + fault.getMessage(), ' ');
    if (fault.getCause() instanceof UnknownHostException) {
      return "No such host is known.";
    }
    return text.endsWith(".") ? text : text + ".";
  }

  static StoreFailedException leaseLost() {
    return new StoreFailedException(
        "This node was silent for longer than its lease, and the others have taken over. Start it again. If it was only slow, raise sgs.cluster.lease.");
  }
}
