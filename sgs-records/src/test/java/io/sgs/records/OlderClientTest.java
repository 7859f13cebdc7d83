package io.sgs.records;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;

/** A Java client hears from a game that has since gained an enum constant and a union's case. */
class OlderClientTest {
  enum Colour {
    RED
  }

  sealed interface Spell {}

  record Fire() implements Spell {}

  record Mage(Colour colour, List<Spell> spells) {}

  record Hire() implements Request<Mage> {}

  private static final Mage MAGE = new Mage(Colour.RED, List.of(new Fire()));
  private static final String KNOWN = "{'colour':'RED','spells':[{'type':'Fire'}]}";
  private static final String NEW_CONSTANT = "{'colour':'TEAL','spells':[]}";
  private static final String NEW_CASE = "{'colour':'RED','spells':[{'type':'Ice'}]}";

  private final RecordClient client =
      new RecordClient() {
        @Override
        protected void send(ByteBuffer message) {}
      };
  private final Logger logger = (Logger) LoggerFactory.getLogger("io.sgs.records");
  private final ListAppender<ILoggingEvent> log = new ListAppender<>();

  @BeforeEach
  void listen() {
    log.start();
    logger.addAppender(log);
  }

  @AfterEach
  void stopListening() {
    logger.detachAppender(log);
  }

  @Test
  void aMirrorLeavesOutWhatItCannotReadAndWarnsOnce() {
    hear(
        "{'mirror':'mages','map':'m','open':true,'complete':true,'end':true,'entries':[['a',%s],['b',%s],['c',%s]]}"
            .formatted(KNOWN, NEW_CONSTANT, NEW_CASE));
    Mirror<Mage> mages = client.mirror("mages", Mage.class);

    assertThat(mages.entries()).isEqualTo(Map.of("a", MAGE));
    assertThat(mages.get("b")).isNull();
    assertThat(client.mirror("mages", Mage.class).get("c")).isNull();
    assertThat(mages.size()).isOne();
    assertThat(log.list)
        .singleElement()
        .asString()
        .contains("WARN", "'mages'", "colour", "TEAL", "Update the client");
  }

  @Test
  void aListenerSeesAnEntryComeAndGoAsItCanBeRead() {
    Mirror<Mage> mages = client.mirror("mages", Mage.class);
    var heard = new ArrayList<String>();
    mages.listen(
        new MirrorListener<Mage>() {
          @Override
          public void added(String key, Mage mage) {
            heard.add("+" + key);
          }

          @Override
          public void removed(String key, Mage mage) {
            heard.add("-" + key);
          }

          @Override
          public void updated() {
            heard.add("" + mages.size());
          }
        });
    hear("{'mirror':'mages','map':'m','open':true,'complete':true}");
    for (String value : List.of(NEW_CASE, KNOWN, NEW_CONSTANT, "null", KNOWN)) {
      hear("{'mirror':'mages','map':'m','end':true,'entries':[['a',%s]]}".formatted(value));
    }

    assertThat(heard).containsExactly("0", "+a", "1", "-a", "0", "0", "+a", "1");
    assertThat(log.list).hasSize(1);
  }

  @Test
  void anEventThatCannotBeReadIsPassedOverWithOneWarning() {
    var heard = new ArrayList<Mage>();
    client.on(Mage.class, heard::add);
    for (String value : List.of(NEW_CASE, NEW_CONSTANT, KNOWN)) {
      hear("{'event':'Mage','body':%s}".formatted(value));
    }

    assertThat(heard).containsExactly(MAGE);
    assertThat(log.list).singleElement().asString().contains("spells[0].type", "Ice");
  }

  @Test
  void anAnswerThatCannotBeReadSaysThatItsRequestTookEffect() {
    CompletableFuture<Mage> answer = client.request(new Hire());
    hear("{'id':1,'body':%s}".formatted(NEW_CONSTANT));

    assertThatThrownBy(answer::join)
        .cause()
        .isExactlyInstanceOf(IllegalArgumentException.class)
        .hasMessageContainingAll("took effect", "Hire", "TEAL");
  }

  private void hear(String json) {
    client.receive(null, UTF_8.encode(json.replace('\'', '"')));
  }
}
