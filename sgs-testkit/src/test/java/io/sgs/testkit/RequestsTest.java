package io.sgs.testkit;

import static io.sgs.testkit.Bazaar.STALLS;
import static io.sgs.testkit.Bazaar.session;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sgs.app.AppContext;
import io.sgs.app.Channel;
import io.sgs.app.ClientSession;
import io.sgs.app.Delivery;
import io.sgs.records.Api;
import io.sgs.records.Events;
import io.sgs.records.RecordGame;
import io.sgs.testkit.Bazaar.Cry;
import io.sgs.testkit.Bazaar.Ending;
import io.sgs.testkit.Bazaar.Stock;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class RequestsTest {
  @RegisterExtension final TestServer server = TestServer.of(Bazaar.class).rerunningTransactions();

  @Test
  void aRefusalRollsBackAndIsAnswered() {
    TestPlayer ann = server.login("ann");
    assertThatThrownBy(() -> ann.request(new Stock("no", Ending.REFUSAL)))
        .hasMessage("Come back tomorrow.");
    assertThat(ann.refusalOf(new Stock("no", Ending.REFUSAL))).isEqualTo("closed");
    assertThat(ann.request(new Stock("yes", Ending.WELL))).isEqualTo("done");

    assertThat(ann.takeEvents(Cry.class)).containsExactly(new Cry("yes"));
    assertThat(server.call(() -> STALLS.map("a").entries())).containsOnlyKeys("yes");
  }

  @ParameterizedTest
  @CsvSource({"unwanted, We are full.", "unwanted and removed, The login was refused."})
  void aSessionThatIsEndedAsItJoinsLeavesNothingBehind(String name, String reason) {
    assertThat(server.login(name).reason()).isEqualTo(reason);

    assertThat(server.call(() -> STALLS.map("a").entries())).isEmpty();
    assertThat(server.call(() -> AppContext.getDataManager().nextBoundName("sgs.records/session/")))
        .isNull();
  }

  @ParameterizedTest
  @EnumSource(
      mode = EnumSource.Mode.EXCLUDE,
      names = {"WELL", "REFUSAL"})
  void anyOtherFailureIsLoggedAndAnsweredWithNoDetail(Ending ending) {
    TestPlayer ann = server.login("ann");
    String request = "{'id':7,'request':'Stock','body':{'key':'k','ending':'" + ending + "'}}";
    assertThatThrownBy(() -> ann.send(json(request))).isInstanceOf(AssertionError.class);

    assertThat(ann.takeTexts())
        .containsExactly(
            json("{'id':7,'error':{'code':'internal','message':'The request failed.'}}"));
    assertThat(server.call(() -> STALLS.map("a").entries())).isEmpty();
  }

  @Test
  void whateverIsSentIsAnsweredWithWhatIsWrong() {
    TestPlayer ann = server.login("ann");
    String stock = "{'id':1,'request':'Stock','body':";
    Map.of(
            "{'id':1,'request':'Cry'}",
            "{'id':1,'error':{'code':'unknown_request','message':'There is no request named Cry.'",
            stock + "{'key':5,'ending':'WELL'}}",
            "{'id':1,'error':{'code':'bad_request','message':'The field key must be a string.','field':'key'",
            "{'request':'Stock','id':1}",
            "{'id':1,'error':{'code':'bad_request','message':'The field key is missing.'",
            stock + "{'key':'a','key':'b'}}",
            "{'id':1,'error':{'code':'bad_request','message':'A request must be JSON",
            stock + "[".repeat(33) + "]".repeat(33) + "}",
            "{'id':1,'error':{'code':'bad_request','message':'A body may be nested 32 deep",
            stock + "[".repeat(32) + "]".repeat(32) + "}",
            "{'id':1,'error':{'code':'bad_request','message':'The value must be an object.'",
            stock + "{}} {}",
            "{'id':1,'error':{'code':'bad_request','message':'A request is one object",
            "{'id':99999999999999999999}",
            "{'id':null,'error':{'code':'bad_request'",
            "hello",
            "{'id':null,'error':{'code':'bad_request'",
            "",
            "{'id':null,'error':{'code':'bad_request'")
        .forEach(
            (sent, answer) -> {
              ann.send(json(sent));
              assertThat(ann.takeTexts())
                  .as(sent)
                  .singleElement()
                  .asString()
                  .startsWith(json(answer));
            });
  }

  @Test
  void aLoginThatThrowsLeavesNothing() {
    assertThat(server.login("banned!").reason()).isEqualTo("Go away.");
    assertThatThrownBy(() -> server.login("buggy!"))
        .hasCauseInstanceOf(IllegalStateException.class);
    assertThat(server.call(() -> STALLS.map("a").entries())).isEmpty();
  }

  @Test
  void eventsReachAChannelOnWhichNoPlayerIsHeard() {
    TestPlayer ann = server.login("ann");
    TestPlayer bob = server.login("bob");
    server.run(
        () -> {
          Set<ClientSession> both = Set.of(session("ann"), session("bob"));
          Channel open =
              AppContext.getChannelManager()
                  .createChannel("open", null, Delivery.RELIABLE)
                  .join(both);
          assertThatIllegalArgumentException()
              .isThrownBy(() -> Events.send(open, new Cry("unsafe")));
          Events.send(Events.channel("all").join(both), new Cry("real"));
          STALLS.switchTo(session("ann"), "a");
          STALLS.switchTo(session("bob"), "a");
        });
    assertThat(bob.channels()).hasSize(3);
    bob.channels()
        .forEach(channel -> bob.sendOn(channel, json("{'event':'Cry','body':{'text':'forged'}}")));

    assertThat(ann.takeEvents(Cry.class)).containsExactly(new Cry("real"));
    assertThat(ann.takeMessages()).extracting(Message::channel).containsExactly("open");
  }

  public static final class Stateful extends RecordGame {
    int visits;

    @Override
    protected void declare(Api api) {}
  }

  @Test
  void aGameWithAFieldDoesNotBoot() {
    try (var stateful = TestServer.of(Stateful.class)) {
      assertThatThrownBy(stateful::start).hasMessageContaining("has the field visits");
    }
  }

  private static String json(String text) {
    return text.replace('\'', '"');
  }
}
