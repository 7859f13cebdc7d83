package io.sgs.engine.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import io.sgs.engine.store.StoreFailedException;
import io.sgs.perf.postgres.PostgresPrograms;
import io.sgs.perf.postgres.ScratchDatabase;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * What a URL verifies, beside what the real psql makes of it. Each case has the URL's parameters
 * and the environment, in which {@code ~} stands for the folder of {@link TestAuthorities}.
 */
class LibpqTlsTest {
  private static final int FIRST_PSQL_WITH_SYSTEM = 16;

  @TempDir static Path files;
  private static ScratchDatabase database;
  private static int psqlVersion;

  @BeforeAll
  static void setUpDatabase() throws Exception {
    database = TestDatabase.startOwn("fsync=off");
    TestAuthorities.writeIn(files);
    TestDatabase.execute(database.url(), "CREATE ROLE ann LOGIN; CREATE ROLE cat LOGIN");
    database.stop();
    Path data = database.folder().resolve("data");
    psqlVersion = Integer.parseInt(Files.readString(data.resolve("PG_VERSION")).strip());
    for (String name : new String[] {"chain.crt", "server.key", "root.crt"}) {
      PostgresPrograms.handOver(Files.copy(files.resolve(name), data.resolve(name)));
    }
    Files.writeString(
        data.resolve("postgresql.auto.conf"),
        """
        ssl = on
        ssl_cert_file = 'chain.crt'
        ssl_ca_file = 'root.crt'
        ssl_max_protocol_version = 'TLSv1.2'
        """);
    Files.writeString(
        data.resolve("pg_hba.conf"),
        "hostssl all ann 127.0.0.1/32 trust\nhostssl all cat 127.0.0.1/32 cert\n");
    database.startAgain();
  }

  @AfterAll
  static void closeDatabase() {
    if (database != null) {
      database.close();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          sslmode=require                                            |
          sslmode=allow                                              | HOME=~/trusting
          sslmode=require&sslrootcert=~/root.crt&HOST=localhost      |
          sslmode=verify-full&sslrootcert=~/bundle.crt               |
          sslmode=verify-full                                        | HOME=~/trusting
          sslmode=require&sslrootcert=~/root.crt                     | HOME=~/wary PGSSLROOTCERT=~/other.crt
          sslmode=require&sslrootcert=~/root.crt&sslcrl=~/clean.crl  |
          sslmode=require&sslcrldir=~/clean-lists                    | HOME=~/revoking
          sslrootcert=system                                         | SSL_CERT_FILE=~/root.crt
          sslrootcert=system                                         | SSL_CERT_DIR=~/trusted
          user=cat&sslcert=~/rsa.crt&sslkey=~/rsa.key                |
          user=cat&sslcert=~/rsa.crt&sslkey=~/rsa.pk8                |
          user=cat                                                   | PGSSLCERT=~/ec.crt PGSSLKEY=~/ec.key
          user=cat&sslrootcert=system                                | HOME=~/cat SSL_CERT_FILE=~/root.crt
          """)
  void whatPsqlAcceptsIsAccepted(String parameters, String variables) throws Exception {
    assertPsql(true, parameters, variables);
    connect(url(parameters), variables);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          sslmode=require&sslrootcert=~/other.crt     |                           | Set sslrootcert
          sslmode=prefer&sslrootcert=~/other.crt      |                           | Set sslrootcert
          sslmode=allow&sslrootcert=~/other.crt       |                           | sslmode
          sslmode=require&sslrootcert=~/expired.crt   |                           | in date
          sslmode=require                             | HOME=~/wary               | root.crt counts
          sslmode=require                             | PGSSLROOTCERT=~/other.crt | PGSSLROOTCERT
          sslmode=verify-ca                           |                           | root.crt is missing
          sslrootcert=~/root.crt&HOST=localhost       | PGSSLMODE=verify-full     | for another host
          sslmode=require                             | HOME=~/revoking           | not revoked
          sslrootcert=~/root.crt&sslcrl=~/server.crl  |                           | not revoked
          sslrootcert=~/bundle.crt&sslcrl=~/middle.crl |                          | not revoked
          sslrootcert=~/root.crt&sslcrl=~/other.crl   |                           | a current list
          sslrootcert=~/root.crt                      | PGSSLCRL=~/server.crl     | not revoked
          sslrootcert=~/root.crt                      | PGSSLCRLDIR=~/server-lists | not revoked
          sslrootcert=system                          | SSL_CERT_FILE=~/other.crt SSL_CERT_DIR=~/empty | Set sslrootcert
          sslrootcert=system&HOST=localhost           | SSL_CERT_FILE=~/root.crt  | for another host
          sslrootcert=system&sslmode=require          | SSL_CERT_FILE=~/root.crt  | Set sslmode=verify-full
          sslrootcert=system&sslmode=verify-ca        | SSL_CERT_FILE=~/root.crt  | Set sslmode=verify-full
          ssl_min_protocol_version=TLSv1.3            |                           | protocol_version
          sslmode=require                             | PGCHANNELBINDING=require  | hannel binding
          sslmode=require                             | PGSERVICE=live            | no service file
          user=cat&sslcert=~/rsa.crt&sslkey=~/rsa.crt |                           | Check sslcert, sslkey
          user=cat&sslcert=~/rsa.crt&sslkey=~/readable.key |                      | Only its owner
          """)
  void whatPsqlRefusesIsRefused(String parameters, String variables, String advice)
      throws Exception {
    assertPsql(false, parameters, variables);
    assertRefused(url(parameters), variables, advice);
  }

  @ParameterizedTest
  @CsvSource({
    "sslmode=require&sslrootcert=~/missing.crt, missing.crt is missing",
    "sslrootcert=~/root.crt&sslcrl=~/missing.crl, missing.crl is missing",
    "user=cat&sslcert=~/rsa.crt&sslkey=~/pkcs1.key, openssl pkey"
  })
  void aFileThatCannotBeUsedIsRefusedWithItsFixThoughPsqlGoesOn(String parameters, String advice)
      throws Exception {
    assertPsql(true, parameters, null);
    assertRefused(url(parameters), null, advice);
  }

  @Test
  void anIntermediateAuthorityIsEnoughThoughNotForPsql() throws Exception {
    String parameters = "sslmode=verify-full&sslrootcert=~/middle.crt";
    assertPsql(false, parameters, null);
    connect(url(parameters), null);
  }

  @ParameterizedTest
  @CsvSource({"sslmode=require", "user=cat&sslkey=~/rsa.p12&sslpassword=word"})
  void aJdbcUrlTakesNoneOfLibpqsDefaultsAndVerifiesTheAuthorityThatItNames(String parameters) {
    String url = "jdbc:" + url(parameters);
    connect(url, "HOME=~/wary PGSSLMODE=disable");
    assertRefused(url + "&sslrootcert=" + files.resolve("other.crt"), null, "Set sslrootcert");
  }

  /** The parameter HOST stands for the host, which is otherwise the one in the certificate. */
  private static String url(String parameters) {
    return "postgresql://%s:%d/postgres?user=ann&%s"
        .formatted(
            parameters.contains("HOST=") ? "localhost" : "127.0.0.1",
            database.port(),
            parameters.replace("&HOST=localhost", "").replace("~", files.toString()));
  }

  private static Map<String, String> environment(String variables) {
    var all = new HashMap<>(Map.of("HOME", files.resolve("empty").toString()));
    if (variables != null) {
      all.putAll(
          Splitter.on(' ')
              .withKeyValueSeparator('=')
              .split(variables.replace("~", files.toString())));
    }
    return all;
  }

  private static void connect(String url, String variables) {
    var asked = new Database(TestDatabase.config(url), environment(variables));
    try (var sql = new OneTransaction(asked, Duration.ofMinutes(1), "READ ONLY")) {
      String encrypted = "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()";
      assertThat(sql.<Boolean>queryOne(encrypted, row -> row.getBoolean(1))).isTrue();
    }
  }

  private static void assertRefused(String url, String variables, String advice) {
    assertThatThrownBy(() -> connect(url, variables))
        .isInstanceOf(StoreFailedException.class)
        .hasMessageContaining(advice);
  }

  private static void assertPsql(boolean connects, String parameters, String variables)
      throws Exception {
    if (parameters.contains("=system") && psqlVersion < FIRST_PSQL_WITH_SYSTEM) {
      return;
    }
    String psql = PostgresPrograms.find().orElseThrow().bin().resolve("psql").toString();
    var command = new ProcessBuilder(psql, "-wc", "SELECT 1", url(parameters));
    command.environment().clear();
    command.environment().putAll(environment(variables));
    Process process = command.redirectOutput(Redirect.DISCARD).start();
    String complaint = String.join(" ", process.errorReader().lines().toList());
    assertThat(process.waitFor() == 0).as("psql connects. %s", complaint).isEqualTo(connects);
  }
}
