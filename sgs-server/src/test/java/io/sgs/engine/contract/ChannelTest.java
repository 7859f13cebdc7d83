package io.sgs.engine.contract;

import static io.sgs.engine.testing.Scripts.channel;
import static io.sgs.engine.testing.Scripts.channels;
import static io.sgs.engine.testing.Scripts.data;
import static io.sgs.engine.testing.Scripts.say;
import static io.sgs.engine.testing.Scripts.session;
import static io.sgs.engine.testing.TestLink.bytes;
import static io.sgs.engine.testing.TestLink.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import io.sgs.app.Channel;
import io.sgs.app.ChannelListener;
import io.sgs.app.ClientSession;
import io.sgs.app.Delivery;
import io.sgs.app.NameExistsException;
import io.sgs.app.NameNotBoundException;
import io.sgs.app.ObjectNotFoundException;
import io.sgs.app.TransactionNotActiveException;
import io.sgs.engine.store.Space;
import io.sgs.engine.testing.Cell;
import io.sgs.engine.testing.Journal;
import io.sgs.engine.testing.Player;
import io.sgs.engine.testing.TestLink;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChannelTest extends InManualWorld {
  private TestLink ann;
  private TestLink bob;

  /** Notes all that it hears, and forwards what ends in "!". */
  private static final class Usher implements ChannelListener, Serializable {
    private static final long serialVersionUID = 1;

    @Override
    public void receivedMessage(Channel channel, ClientSession sender, ByteBuffer message) {
      Journal.add(sender.getName() + " said " + text(message));
      if (text(message).endsWith("!")) {
        channel.send(sender, message);
      }
    }

    @Override
    public void memberJoined(Channel channel, ClientSession session) {
      Journal.add("+" + session.getName() + " " + members(channel));
    }

    @Override
    public void memberLeft(Channel channel, ClientSession session) {
      Journal.add(
          "-"
              + session.getName()
              + " "
              + members(channel)
              + (session.isConnected() ? "" : " gone"));
    }
  }

  private static List<String> members(Channel channel) {
    var names = new ArrayList<String>();
    channel.getSessions().forEachRemaining(session -> names.add(session.getName()));
    assertThat(channel.hasSessions()).isEqualTo(!names.isEmpty());
    return names.stream().sorted().toList();
  }

  private static Channel hall() {
    return channel("hall");
  }

  private static Channel guarded() {
    return channel("guarded");
  }

  @BeforeEach
  void enterTwoPlayers() {
    world.onLogin(Player::echoing);
    ann = enter("ann");
    bob = enter("bob");
    world.run(
        () -> {
          channels().createChannel("hall", null, Delivery.RELIABLE);
          channels().createChannel("guarded", new Usher(), Delivery.ORDERED_UNRELIABLE);
        });
  }

  private void joinBoth(String name) {
    world.run(() -> channel(name).join(session("ann")).join(session("bob")));
    ann.heard();
    bob.heard();
  }

  @Test
  void aChannelOutlivesARestartButItsMembersDoNot() {
    joinBoth("guarded");
    world.restart();
    world.run(
        () -> {
          assertThat(guarded().getName()).isEqualTo("guarded");
          assertThat(guarded().getDelivery()).isEqualTo(Delivery.ORDERED_UNRELIABLE);
          assertThat(members(guarded())).isEmpty();
        });
    assertThat(journal()).filteredOn(line -> line.endsWith("gone")).hasSize(2);
  }

  @Test
  void aNameIsTakenOnceAndFreedByRemoval() {
    world.run(
        () -> {
          assertThatThrownBy(() -> channels().createChannel("hall", null, Delivery.RELIABLE))
              .isInstanceOf(NameExistsException.class)
              .hasMessageContaining("sgs.channel.replace=true");
          data().removeObject(hall());
          assertThatThrownBy(ChannelTest::hall).isInstanceOf(NameNotBoundException.class);
          channels().createChannel("hall", null, Delivery.UNRELIABLE);
        });
    assertThat(world.call(() -> hall().getDelivery())).isEqualTo(Delivery.UNRELIABLE);
  }

  @Test
  void aSettingMovesTheNameAndLeavesTheOldChannelWorking() {
    startOverWith("sgs.channel.replace=true");
    enterTwoPlayers();
    world.run(
        () -> {
          data().setBinding("old", hall().join(session("ann")));
          channels().createChannel("hall", null, Delivery.RELIABLE).join(session("bob"));
        });
    ann.heard();
    bob.heard();
    world.run(
        () -> {
          ((Channel) data().getBinding("old")).send(bytes("old"));
          hall().send(bytes("new"));
        });
    assertThat(ann.heard()).singleElement().asString().endsWith("old");
    assertThat(bob.heard()).singleElement().asString().endsWith("new");

    world.run(() -> data().removeObject(data().getBinding("old")));
    assertThat(world.call(() -> members(hall()))).containsExactly("bob");
  }

  @Test
  void eachClientSeesCallOrderAcrossChannelsAndItsSession() {
    world.run(
        () -> {
          hall().send(bytes("missed")).join(session("ann")).send(bytes("1"));
          say("ann", "2");
          guarded().join(session("ann")).send(bytes("3"));
          hall().send(null, bytes("4")).leave(session("ann")).send(bytes("missed"));
          say("ann", "5");
        });
    assertThat(ann.heard())
        .containsExactly(
            "joined hall",
            "hall: 1",
            "2",
            "joined guarded",
            "guarded: 3",
            "hall: 4",
            "left hall",
            "5");
    assertThat(bob.heard()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"hall", "guarded"})
  void repeatedJoinsAndLeavesChangeNothing(String name) {
    world.run(() -> channel(name).join(session("ann")).join(session("ann")).leave(session("bob")));
    world.run(() -> channel(name).join(session("ann")).send(bytes("once")));
    world.run(() -> channel(name).leave(session("ann")).leave(Set.of(session("ann"))));
    assertThat(ann.heard()).containsExactly("joined " + name, name + ": once", "left " + name);
    assertThat(bob.heard()).isEmpty();
    assertThat(journal())
        .isEqualTo(name.equals("hall") ? List.of() : List.of("+ann [ann]", "-ann []"));
  }

  @Test
  void leaveAllTellsEveryMemberAndKeepsTheChannelUsable() {
    joinBoth("hall");
    world.run(() -> hall().leaveAll().join(session("bob")).send(bytes("again")));
    assertThat(ann.heard()).containsExactly("left hall");
    assertThat(bob.heard()).containsExactly("left hall", "joined hall", "hall: again");
  }

  @Test
  void withNoListenerAMembersMessageReachesAllMembers() {
    joinBoth("hall");
    ann.sendOn("hall", "hi");
    assertThat(List.of(ann.heard(), bob.heard())).containsOnly(List.of("hall: hi"));
  }

  @Test
  void withAListenerOnlyWhatItForwardsIsSentAndServerSendsPassItBy() {
    joinBoth("guarded");
    ann.sendOn("guarded", "quiet");
    ann.sendOn("guarded", "loud!");
    world.run(() -> guarded().send(session("ann"), bytes("server")));
    assertThat(List.of(ann.heard(), bob.heard()))
        .containsOnly(List.of("guarded: loud!", "guarded: server"));
    assertThat(journal()).endsWith("ann said quiet", "ann said loud!");
  }

  @Test
  void messagesOfNonMembersAndToWhatIsNoChannelAreIgnored() {
    world.run(() -> List.of(hall(), guarded()).forEach(channel -> channel.join(session("ann"))));
    ann.heard();
    for (long id = -1; id < 50; id++) {
      bob.sendOn(id, "forged!");
    }
    bob.sendOn(ann.channelId("hall"), "forged!");
    bob.sendOn(ann.channelId("guarded"), "forged!");
    bob.send("still here");
    assertThat(ann.heard()).isEmpty();
    assertThat(bob.heard()).containsExactly("still here");
    assertThat(journal()).containsExactly("+ann [ann]");
  }

  @Test
  void aSendForASenderCountsOnlyWhileTheyAreAMember() {
    world.run(
        () -> {
          ClientSession sender = session("bob");
          hall().join(session("ann")).send(sender, bytes("before"));
          hall().join(sender).send(sender, bytes("during"));
          hall().leave(sender).send(sender, bytes("after"));
        });
    assertThat(ann.heard()).containsExactly("joined hall", "hall: during");
  }

  @Test
  void theMembersAreExactWithinATransactionAndAfterADisconnect() {
    world.run(
        () -> {
          assertThat(members(hall().join(Set.of(session("ann"), session("bob")))))
              .containsExactly("ann", "bob");
          data().removeObject(session("bob"));
          assertThat(members(hall())).containsExactly("ann");
          Iterator<ClientSession> members = hall().getSessions();
          members.next();
          assertThatThrownBy(members::remove).isInstanceOf(UnsupportedOperationException.class);
        });
    assertThat(ann.heard()).containsExactly("joined hall");
    ann.drop();
    assertThat(world.call(() -> members(hall()))).isEmpty();
  }

  @Test
  void theListenerHearsEveryWayOfLeavingButTheChannelsRemoval() {
    joinBoth("guarded");
    world.run(() -> guarded().leaveAll());
    joinBoth("guarded");
    ann.drop();
    world.run(() -> session("bob").disconnect("Out."));
    enter("cat");
    world.run(() -> data().removeObject(guarded().join(session("cat"))));
    assertThat(journal())
        .containsExactly(
            "+ann [ann]",
            "+bob [ann, bob]",
            "-ann [bob]",
            "-bob []",
            "+ann [ann]",
            "+bob [ann, bob]",
            "-ann [bob] gone",
            "ann was cut off",
            "-bob [] gone",
            "bob was cut off",
            "+cat [cat]");
  }

  /** Closes its room when anyone leaves, and sends the others away. */
  private static final class Closer implements ChannelListener, Serializable {
    private static final long serialVersionUID = 1;

    @Override
    public void receivedMessage(Channel channel, ClientSession sender, ByteBuffer message) {}

    @Override
    public void memberLeft(Channel channel, ClientSession session) {
      List<ClientSession> others = Lists.newArrayList(channel.getSessions());
      data().removeObject(channel);
      others.forEach(other -> other.disconnect("The room has closed."));
      session.disconnect("You left.");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"leaveAll", "logout", "remove"})
  void memberLeftMayRemoveTheChannelAndItsMembers(String cause) {
    world.run(() -> channels().createChannel("room", new Closer(), Delivery.RELIABLE));
    joinBoth("room");
    switch (cause) {
      case "leaveAll" -> world.run(() -> channel("room").leaveAll());
      case "logout" -> ann.logout();
      default -> world.run(() -> data().removeObject(session("ann")));
    }
    assertThat(bob.heard()).containsExactly("left room", "disconnected: The room has closed.");
    assertThat(journal()).hasSize(2);
    assertThat(world.count(Space.MEMBER) + world.count(Space.LOGIN)).isZero();
  }

  /** Cannot bear to see a member go. */
  private static final class Clingy implements ChannelListener, Serializable {
    private static final long serialVersionUID = 1;

    @Override
    public void receivedMessage(Channel channel, ClientSession sender, ByteBuffer message) {}

    @Override
    public void memberLeft(Channel channel, ClientSession session) {
      data().getBinding("missing");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aKickStandsThoughTheGameCatchesAFailureOfMemberLeft(boolean withReason) {
    world.run(() -> channels().createChannel("room", new Clingy(), Delivery.RELIABLE));
    joinBoth("room");
    world.run(
        () -> {
          ClientSession session = session("ann");
          assertThatThrownBy(
                  withReason
                      ? () -> session.disconnect("Out.")
                      : () -> data().removeObject(session))
              .isInstanceOf(NameNotBoundException.class);
          assertThat(session.isConnected()).isFalse();
        });
    assertThat(ann.heard()).containsExactly("disconnected: " + (withReason ? "Out." : null));
    assertThat(journal()).containsExactly("ann was cut off");
    world.run(() -> data().removeObject(channel("room")));
  }

  @Test
  void removalDeliversEarlierSendsAndThenTheChannelIsGone() {
    joinBoth("hall");
    world.run(
        () -> {
          Channel hall = hall().send(bytes("closing"));
          Cell.bind("a", 0).content = data().createReference(hall);
          data().removeObject(hall);
          assertEveryMethodThrows(hall, IllegalStateException.class);
        });
    ann.sendOn("hall", "too late");
    assertThat(List.of(ann.heard(), bob.heard()))
        .containsOnly(List.of("hall: closing", "left hall"));
    assertThatThrownBy(() -> world.run(() -> Cell.named("a").reference().get()))
        .isInstanceOf(ObjectNotFoundException.class);
    assertThat(world.count(Space.MEMBER) + world.count(Space.MEMBERSHIP)).isZero();
  }

  @Test
  void aChannelAndItsIteratorLastOneTransaction() {
    joinBoth("hall");
    Channel kept = world.call(ChannelTest::hall);
    Iterator<ClientSession> members = world.call(() -> hall().getSessions());
    world.run(
        () -> {
          assertEveryMethodThrows(kept, TransactionNotActiveException.class);
          assertThatThrownBy(members::next).isInstanceOf(TransactionNotActiveException.class);
        });
  }

  private static void assertEveryMethodThrows(Channel channel, Class<?> failure) {
    List<Runnable> methods =
        List.of(
            channel::getName,
            channel::getDelivery,
            channel::hasSessions,
            channel::getSessions,
            channel::leaveAll,
            () -> channel.join(session("ann")),
            () -> channel.leave(session("ann")),
            () -> channel.send(bytes("x")));
    methods.forEach(method -> assertThatThrownBy(method::run).isInstanceOf(failure));
  }
}
