package io.sgs.engine.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.AppenderBase;
import com.google.common.base.Throwables;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Store;
import io.sgs.engine.store.StoreFailedException;
import io.sgs.engine.testing.Journal;
import io.sgs.engine.testing.TestWorld;
import io.sgs.engine.web.Programs;
import io.sgs.perf.postgres.PostgresPrograms;
import io.sgs.perf.postgres.ScratchDatabase;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.logging.LogRecord;
import java.util.logging.SimpleFormatter;
import java.util.logging.StreamHandler;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slf4j.LoggerFactory;

/** A database as a provider keeps one: SCRAM, TLS, and a role that owns only its schema. */
class ConnectingTest {
  private static final String PASSWORD = "hunter2 /+é";
  private static final String LOGIN = "ann:hunter2%20%2F+%C3%A9@";

  @TempDir static Path files;
  private static ScratchDatabase database;

  @SuppressWarnings("JdkObsolete") // Several threads log.
  private final StringBuffer logged = new StringBuffer();

  private final Logger root = (Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME);
  private final Level rootLevel = root.getLevel();
  private final java.util.logging.Logger javaRoot = java.util.logging.Logger.getLogger("");
  private final java.util.logging.Level javaRootLevel = javaRoot.getLevel();
  private final AppenderBase<ILoggingEvent> appender =
      new AppenderBase<>() {
        @Override
        protected void append(ILoggingEvent event) {
          logged.append(event.getFormattedMessage()).append('\n');
          logged.append(ThrowableProxyUtil.asString(event.getThrowableProxy()));
        }
      };
  private final StreamHandler handler =
      new StreamHandler() {
        @Override
        public synchronized void publish(LogRecord record) {
          logged.append(new SimpleFormatter().format(record));
        }
      };

  @BeforeAll
  static void setUpDatabase() throws Exception {
    database = TestDatabase.startOwn("fsync=off", "full_page_writes=off", "synchronous_commit=off");
    for (String name : List.of("server", "other")) {
      String command =
          "%s req -x509 -nodes -days 2 -subj /CN=test -addext subjectAltName=IP:127.0.0.1 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -keyout %s.key -out %s.crt"
              .formatted(Programs.find("openssl"), name, name);
      Programs.run(new ProcessBuilder(command.split(" ", -1)).directory(files.toFile()));
    }
    TestDatabase.execute(
        database.url(),
        """
        SET password_encryption = 'scram-sha-256'; CREATE ROLE ann LOGIN PASSWORD '%1$s';
        CREATE ROLE bob LOGIN PASSWORD '%1$s'; CREATE ROLE cat LOGIN PASSWORD '%1$s';
        CREATE SCHEMA ann AUTHORIZATION ann; CREATE SCHEMA bare;
        GRANT USAGE ON SCHEMA ann, bare TO bob; REVOKE CONNECT ON DATABASE template1 FROM PUBLIC"""
            .formatted(PASSWORD));
    database.stop();
    Path data = database.folder().resolve("data");
    for (String name : List.of("server.crt", "server.key")) {
      Path copy = Files.copy(files.resolve(name), data.resolve(name));
      Files.setPosixFilePermissions(copy, PosixFilePermissions.fromString("rw-------"));
      PostgresPrograms.handOver(copy);
    }
    Files.writeString(data.resolve("postgresql.auto.conf"), "ssl = on\n");
    Files.writeString(
        data.resolve("pg_hba.conf"),
        "host all sgs 127.0.0.1/32 md5\nhostssl all ann,bob 127.0.0.1/32 scram-sha-256\n");
    database.startAgain();
    PostgresStore.join(TestDatabase.config(url(LOGIN))).close();
  }

  @AfterAll
  static void closeDatabase() {
    if (database != null) {
      database.close();
    }
  }

  @BeforeEach
  void traceEverything() {
    appender.start();
    root.addAppender(appender);
    root.setLevel(Level.TRACE);
    javaRoot.addHandler(handler);
    javaRoot.setLevel(java.util.logging.Level.ALL);
  }

  @AfterEach
  void noSecretWasLogged() {
    root.detachAppender(appender);
    root.setLevel(rootLevel);
    javaRoot.removeHandler(handler);
    javaRoot.setLevel(javaRootLevel);
    assertThat(logged).doesNotContain("hunter2", "SASLResponse", "md5digest");
  }

  private static String url(String login) {
    return "postgres://%s127.0.0.1:%d/postgres?sslmode=verify-full&sslrootcert=%s"
        .formatted(login, database.port(), files.resolve("server.crt"));
  }

  private static String ask(Database asked, String query) {
    try (var sql =
        new OwnConnection(asked.source("test", Duration.ofMinutes(1)), Database.SESSION_SETTINGS)) {
      return sql.queryOne(query, row -> row.getString(1));
    }
  }

  private void assertRefused(String url, String advice, String... settings) {
    Throwable failure =
        catchThrowable(() -> PostgresStore.join(TestDatabase.config(url, settings)).close());
    assertThat(failure).isInstanceOf(StoreFailedException.class).hasMessageContaining(advice);
    logged.append(Throwables.getStackTraceAsString(failure));
  }

  @Test
  void aNodePlaysOverVerifiedTlsAndWarnsOfWhatWouldLoseCommits() {
    String url = url(LOGIN) + "&channel_binding=require";
    try (var world = TestWorld.on(PostgresStore::join, true, "sgs.cluster.url=" + url)) {
      world.run(() -> Journal.add("stored"));
      world.restart();
      assertThat(Journal.of(world)).containsExactly("stored");
    }
    assertThat(logged).contains("has fsync off", "has full_page_writes off", "schema ann");
  }

  @Test
  void commitsWaitForTheDiskWhateverTheDatabasesDefault() {
    var asked = new Database(TestDatabase.config(url(LOGIN)));
    assertThat(ask(asked, "SHOW synchronous_commit")).isEqualTo("on");
    String stricter = url(LOGIN) + "&options=-c%20synchronous_commit%3Dremote_apply";
    assertThat(ask(new Database(TestDatabase.config(stricter)), "SHOW synchronous_commit"))
        .isEqualTo("remote_apply");
  }

  @Test
  void thePasswordComesFromTheFileThenTheUrlThenTheEnvironment() throws IOException {
    Path file = files.resolve("password");
    String setting = "sgs.cluster.password.file=" + file;
    String who = "SELECT current_user";
    Map<String, String> wrong = Map.of("PGPASSWORD", "wrong");
    var fromEnvironment =
        new Database(TestDatabase.config(url("ann@")), Map.of("PGPASSWORD", PASSWORD));
    assertThat(ask(fromEnvironment, who)).isEqualTo("ann");
    assertThat(ask(new Database(TestDatabase.config(url(LOGIN)), wrong), who)).isEqualTo("ann");

    assertRefused(url(LOGIN), "password, cannot be read", setting);
    Files.writeString(file, "user=ann\npassword=" + PASSWORD);
    assertRefused(url(LOGIN), "the password alone", setting);
    var fromFile = new Database(TestDatabase.config(url("ann:wrong@"), setting), wrong);
    Files.writeString(file, PASSWORD + "\r\n", StandardCharsets.UTF_16);
    assertThat(ask(fromFile, who)).isEqualTo("ann");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          %20%2F            | wrong                 | Check the user, and the password
          ann:.*@           | ann@                  | Give the password
          ann:              | cat:                  | pg_hba.conf lets it in
          verify-full       | disable               | with this sslmode
          /postgres\\?      | /nowhere?             | CREATE DATABASE
          /postgres\\?      | /template1?           | GRANT CONNECT
          \\?               | ?currentSchema=none&  | CREATE SCHEMA name AUTHORIZATION ann
          ann(:.*)          | bob$1&currentSchema=bare | GRANT CREATE ON SCHEMA bare TO bob
          ann(:.*)          | bob$1&currentSchema=ann  | role that owns the schema
          \\?               | ?options=-c%20default_transaction_read_only%3Don& | read-only
          server.crt        | other.crt             | Set sslrootcert
          server.crt        | missing.crt           | Set sslrootcert
          server.crt        | server.key            | Set sslrootcert
          sslrootcert=.*    | sslrootcert=system    | Set sslrootcert
          127.0.0.1         | localhost             | for another host
          """)
  void aMistakeIsExplainedWithItsFix(String right, String wrong, String advice) {
    assertRefused(url(LOGIN).replaceFirst(right, wrong), advice);
  }

  @Test
  void aDatabaseWithoutTlsIsNotTrusted() {
    assertRefused(TestDatabase.shared().url() + "&sslmode=verify-full", "Turn ssl on");
  }

  @Test
  void aStandbyCanBeReadAndNotJoined() throws IOException {
    database.stop();
    assertRefused(url(LOGIN), "that the database is running");
    Path signal = Files.createFile(database.folder().resolve("data/standby.signal"));
    PostgresPrograms.handOver(signal);
    try {
      database.startAgain();
      assertRefused(url(LOGIN), "is a standby");
      try (Store snapshot = PostgresSnapshot.open(TestDatabase.config(url(LOGIN)))) {
        assertThat(snapshot.read(Key.of(Space.OBJECT, 1 << 30)).isPresent()).isFalse();
      }
    } finally {
      database.stop();
      Files.delete(signal);
      database.startAgain();
    }
  }

  @Test
  void postgres13IsTheOldest() {
    Function<String, Preflight> version =
        number ->
            new Preflight(
                "ann",
                "ann",
                false,
                true,
                true,
                Map.of("server_version_num", number, "server_version", "12.22"));
    version.apply("130000").checkWritable(false);
    assertThatThrownBy(() -> version.apply("120022").checkWritable(false))
        .hasMessage("The database is PostgreSQL 12.22. Upgrade it to 13 or later.");
  }

  @Test
  void localCommitsAreWarnedOfOnlyWhereAStandbyIsMeantToHaveThem() {
    Function<String, List<String>> warnings =
        standbys ->
            new Preflight(
                    "ann",
                    "ann",
                    false,
                    true,
                    true,
                    Map.of("synchronous_commit", "local", "synchronous_standby_names", standbys))
                .warnings();
    assertThat(warnings.apply("")).isEmpty();
    assertThat(warnings.apply("*")).singleElement().asString().contains("a failover can lose");
  }
}
