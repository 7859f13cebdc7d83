package io.sgs.engine.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.entry;

import com.google.common.base.Throwables;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DatabaseUrlTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          postgres://ann:pw@db.test/game                          | db.test/game          | pw
          ` "postgresql://ann:pw@db.test:6543/game" `             | db.test:6543/game     | pw
          postgresql://ann:a+b@c:d#e%2F%C3%A9@[::1]:5432/game     | [::1]:5432/game       | a+b@c:d#e/é
          postgresql://a:1,b:2/game?user=ann&password=a+b@c       | a:1,b:2/game          | a+b@c
          jdbc:postgresql://db.test/my%20game?user=ann&password=a+b | db.test/my+game     | a b
          postgresql://ann@db.test                                | db.test/              |
          """)
  void eachFormIsReadAndTheDriversUrlHoldsNoSecret(String text, String rest, String password) {
    var url = new DatabaseUrl(text);
    assertThat(url.forDriver()).isEqualTo("jdbc:postgresql://" + rest);
    assertThat(url.properties().getProperty("user")).isEqualTo("ann");
    assertThat(url.properties().getProperty("password")).isEqualTo(password);
  }

  @Test
  void libpqsParametersBecomeTheDrivers() {
    var url = new DatabaseUrl("postgres://h/d?channel_binding=require&require_auth=md5");
    assertThat(url.properties())
        .containsOnly(entry("channelBinding", "require"), entry("requireAuth", "md5"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          mysql://ann:hunter2@h/d                       | not a PostgreSQL URL
          host=h password=hunter2                       | not a PostgreSQL URL
          postgres://ann:12/hunter2@h/d                 | %2F
          postgres://ann:x@hunter2/x@h/d                | %2F
          postgres://ann:hunter2?x@h/d                  | %3F
          postgres://ann:12?hunter2=@h/d                | parameter number 1
          postgres://ann:hunter2/d                      | port is not a number
          postgres://ann:hunter2@/d                     | lacks a host
          postgres://ann:hunter2@h:65536/d              | from 1 to 65535
          postgres://ann:%hunter2@h/d                   | two hex digits
          jdbc:postgresql://h/d?password=x&hunter2      | parameter number 2
          postgres://ann:hunter2@h/d?sslmod=verify-full | Check the spelling
          postgres://ann:hunter2@h/d?sslmode=verify     | verify-ca and verify-full
          postgres://ann:hunter2@h/d?sslmode=           | sslmode is empty
          postgres://ann:hunter2@h/d?service=live       | no service file
          postgres://ann:hunter2@h/d?sslfactory=F&sslcrl=f | ignores sslcrl
          postgres://ann:hunter2@h/d?ssl_min_protocol_version=1.3 | TLSv1.2 or TLSv1.3
          postgres://ann:hunter2@h/d # the live one     | line of its own
          """)
  void aMalformedUrlIsExplainedAndNotQuoted(String text, String advice) {
    Throwable failure = catchThrowable(() -> new Database(TestDatabase.config(text)));
    assertThat(failure).hasMessageContaining("sgs.cluster.url").hasMessageContaining(advice);
    assertThat(Throwables.getStackTraceAsString(failure)).doesNotContain("hunter2");
  }
}
