package io.sgs.engine.postgres;

import com.google.common.base.CharMatcher;
import com.google.common.base.Throwables;
import io.sgs.engine.store.StoreFailedException;
import io.sgs.engine.store.StoreUnavailableException;
import java.net.UnknownHostException;
import java.security.GeneralSecurityException;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.sql.SQLTransientException;
import java.util.List;
import java.util.Objects;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** Tells the faults of a database that pass from those that do not. */
final class Faults {
  static final String RIGHTS_FIX =
      "Connect as the role that owns the schema and its sgs_ tables, or grant this role membership of that one.";

  /** A fault of ours whose message has its fix. It is among those of passwords, which pass. */
  private static final String EXPLAINED = "28SG1";

  private static final String INTERNAL_ERROR = "XX000";
  private static final String NO_DATABASE = "3D000";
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
        || isProxyOutage(fault)
        || PASSING_STATES.stream().anyMatch(state::startsWith)) {
      return new StoreUnavailableException("PostgreSQL: " + fault.getMessage());
    }
    return new StoreFailedException("PostgreSQL failed: " + fault.getMessage(), fault);
  }

  /**
   * A proxy may call its own trouble an internal error, as Neon's does. PostgreSQL names the source
   * file of each error, and an internal one of its own would come again with the same statement.
   */
  static boolean isProxyOutage(SQLException fault) {
    ServerErrorMessage sent =
        fault instanceof PSQLException own ? own.getServerErrorMessage() : null;
    return INTERNAL_ERROR.equals(fault.getSQLState()) && (sent == null || sent.getFile() == null);
  }

  /**
   * A node has connected in this way before, so a failure now passes, whatever state a proxy gives
   * it. The exceptions are a database that was dropped and a right that was revoked.
   */
  static SQLException whileConnecting(SQLException fault) {
    String state = fault.getSQLState();
    return NO_DATABASE.equals(state) || NO_RIGHTS.equals(state)
        ? fault
        : new SQLTransientConnectionException(explained(fault).getMessage(), state, fault);
  }

  /** For a password, certificate or key whose file cannot be used. */
  static SQLException ofFile(String causeAndFix) {
    return new SQLException(causeAndFix, EXPLAINED);
  }

  static SQLException sharedSessions() {
    return new SQLException(
        "A pooler there shares the database's sessions among its clients, as PgBouncer does in transaction or statement mode. SGS needs sessions of its own, for LISTEN, settings and locks. Use the direct address, or a pooler in session mode.",
        EXPLAINED);
  }

  static SQLException schemaNotKept() {
    return new SQLException(
        "The connection did not keep the schema that sgs.cluster.url names, so another world would be served. Use the database's direct address.",
        EXPLAINED);
  }

  /** The driver wraps what {@link TlsSockets} throws, in words that name only that class. */
  private static SQLException explained(SQLException fault) {
    for (Throwable cause : Throwables.getCausalChain(fault)) {
      if (cause instanceof SQLException own && EXPLAINED.equals(own.getSQLState())) {
        return own;
      }
    }
    return fault;
  }

  /** For a first connection that failed. */
  static StoreFailedException atStart(SQLException thrown, DatabaseUrl url) {
    SQLException fault = explained(thrown);
    return new StoreFailedException(
        "Cannot connect to PostgreSQL at %s. %s %s"
            .formatted(url, sentence(fault), fixFor(fault))
            .strip());
  }

  private static String fixFor(SQLException fault) {
    String passwords = "in sgs.cluster.password.file, in sgs.cluster.url or in PGPASSWORD";
    String message = sentence(fault);
    return switch (Objects.requireNonNullElse(fault.getSQLState(), "")) {
      case EXPLAINED -> "";
      case INTERNAL_ERROR -> "The database, or a proxy before it, is not ready. Try again shortly.";
      case "28P01" ->
          "Check the user, and the password " + passwords + "; the first of those counts.";
      case "28000" ->
          "Check the user, and that pg_hba.conf lets it in from this machine, with this sslmode.";
      case NO_DATABASE -> "Create it with CREATE DATABASE, or correct its name in sgs.cluster.url.";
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
        } else if (message.contains("revoked") || message.contains("revocation")) {
          yield "Give the server a certificate that is not revoked, and check that sslcrl, sslcrldir or ~/.postgresql/root.crl has a current list from each of its authorities.";
        } else if (message.contains("certificate") || isOfCertificates(fault)) {
          yield "Set sslrootcert in sgs.cluster.url to the PEM file of the authority that signed the server's certificate, or to system for a public one, and check that the certificate has not expired. Without sslrootcert, PGSSLROOTCERT or ~/.postgresql/root.crt counts.";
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
