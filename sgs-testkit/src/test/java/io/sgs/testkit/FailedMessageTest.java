package io.sgs.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sgs.app.AppContext;
import io.sgs.app.AppListener;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import io.sgs.app.CurrentTransaction;
import io.sgs.app.OnlinePlayers;
import io.sgs.app.RollbackException;
import io.sgs.app.util.ManagedSerializable;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class FailedMessageTest {
  public static final class Game implements AppListener, Serializable {
    @Override
    public void initialize(Properties props) {}

    @Override
    public ClientSessionListener loggedIn(ClientSession session) {
      if (session.getName().equals("banned")) {
        AppContext.getDataManager().setBinding("trace", new ManagedSerializable<>(1));
        throw new RollbackException("Go away.");
      }
      return new Listener(session.getName());
    }
  }

  private record Listener(String name) implements ClientSessionListener, Serializable {
    @Override
    public void receivedMessage(ByteBuffer message) {
      String text = UTF_8.decode(message).toString();
      var transaction = AppContext.getManager(CurrentTransaction.class);
      transaction.beforeCommit(
          () -> say(transaction.local(StringBuilder.class, StringBuilder::new).toString()));
      transaction.local(StringBuilder.class, StringBuilder::new).append(text);
      say("heard");
      switch (text) {
        case "no", "twice" -> throw new RollbackException("No.");
        case "bug" -> throw new RollbackException("Sorry.", new ArithmeticException());
        default -> {}
      }
    }

    @Override
    public void messageFailed(ByteBuffer message, Throwable failure) {
      String text = UTF_8.decode(message).toString();
      say(text + ": " + failure.getMessage());
      if (text.equals("twice")) {
        throw new IllegalStateException();
      }
    }

    private void say(String text) {
      AppContext.getManager(OnlinePlayers.class).send(name, UTF_8.encode(text));
    }

    @Override
    public void disconnected(boolean graceful) {}
  }

  @RegisterExtension final TestServer server = TestServer.of(Game.class).rerunningTransactions();

  @Test
  void eachAttemptHasLocalsOfItsOwnAndActsOnThemLast() {
    TestPlayer ann = server.login("ann");
    ann.send("a");
    ann.send("b");
    assertThat(ann.takeTexts()).containsExactly("heard", "a", "heard", "b");
  }

  @Test
  void aRollbackIsToldToTheListenerAndOnlyItsCauseIsAFault() {
    TestPlayer ann = server.login("ann");
    ann.send("no");
    assertThatThrownBy(() -> ann.send("bug")).hasCauseInstanceOf(ArithmeticException.class);
    assertThat(ann.takeTexts()).containsExactly("no: No.", "bug: Sorry.");
  }

  @Test
  void aRolledBackLoginLeavesNothingAndGivesItsReason() {
    assertThat(server.login("banned").reason()).isEqualTo("Go away.");
    assertThat(server.call(() -> String.valueOf(AppContext.getDataManager().nextBoundName(null))))
        .isEqualTo("null");
  }

  @Test
  void aMessageWhoseReportFailsTooStillCountsAsHandled() {
    TestPlayer ann = server.loginResumable("ann");
    assertThatThrownBy(() -> ann.send("twice")).hasCauseInstanceOf(IllegalStateException.class);
    server.crash();
    server.start();
    ann.resume();

    assertThat(ann.takeTexts()).isEmpty();
    assertThat(ann.link().handled()).isEqualTo(1);
  }
}
