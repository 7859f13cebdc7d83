package io.sgs.testkit.rooms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sgs.app.AppContext;
import io.sgs.app.Task;
import io.sgs.rooms.RoomHandle;
import io.sgs.rooms.RoomRefusedException;
import io.sgs.rooms.Rooms;
import io.sgs.rooms.client.RoomClient;
import io.sgs.testkit.TestPlayer;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What passes between a room and the world. */
class RoomAndWorldTest extends YardFixture {
  private record Fail() implements Task, Serializable {
    @Override
    public void run() {
      new YardGame.Log("half done").run();
      throw new IllegalStateException("no");
    }
  }

  private static void logClosing(RoomHandle room) {
    room.setListener(
        closed ->
            new YardGame.Log(
                    "closed %s %s %s"
                        .formatted(closed.players(), closed.unhandledMessages(), closed.failure()))
                .run());
  }

  private static List<String> listen(TestPlayer player) {
    var heard = new ArrayList<String>();
    player
        .room()
        .setListener(
            new RoomClient.Listener() {
              @Override
              public void joined() {
                heard.add("joined");
              }

              @Override
              public void rewound() {
                heard.add("rewound");
              }

              @Override
              public void left() {
                heard.add("left");
              }
            });
    return heard;
  }

  private void comeBack(TestPlayer player) {
    player.resume();
    player.play(EAST, 0);
  }

  @Test
  void aCrashTakesTheRoomBackToItsLastCommit() {
    TestPlayer ann = enter("ann");
    List<String> heard = listen(ann);
    order(yard -> yard.addGem(1, 1));
    ann.play(EAST, 4);
    ann.play(TAKE, 1);
    ann.play(EAST, 4);
    assertThat(walkers(ann).mine().x).isEqualTo(2);

    server.crash();
    server.start();
    comeBack(ann);

    assertThat(heard).containsExactly("rewound");
    assertThat(walkers(ann).mine().x).isEqualTo(1);
    assertThat(view(ann, Yard.Gem.class)).isEmpty();
    assertThat(ann.room().state(Yard.Score.class).taken()).isEqualTo(1);
    assertThat(journal()).containsExactly("ann took a gem");
  }

  @Test
  void aMessageThatNoCheckpointHasHandledComesAgainExactlyOnce() {
    TestPlayer ann = enter("ann");
    order(yard -> yard.addGem(1, 1));
    for (int crashes = 0; crashes < 3; crashes++) {
      server.crash();
      server.start();
      comeBack(ann);
      assertThat(view(ann, Yard.Gem.class)).hasSize(1);
      server.advance(Duration.ofSeconds(4L * crashes));
    }
  }

  @Test
  void aCleanRestartLosesNoTick() {
    TestPlayer ann = enter("ann");
    List<String> heard = listen(ann);
    ann.play(EAST, 8);
    server.restart();
    comeBack(ann);

    assertThat(heard).isEmpty();
    assertThat(walkers(ann).mine().x).isEqualTo(2);
  }

  @Test
  void aRoomThatCommitsNothingIsSavedEveryFewSeconds() {
    TestPlayer ann = enter("ann");
    ann.play(EAST, 4);
    server.advance(Duration.ofSeconds(3));
    server.crash();
    server.start();
    comeBack(ann);

    assertThat(walkers(ann).mine().x).isEqualTo(1);
  }

  @Test
  void aSeatWaitsForAFreshLogin() {
    TestPlayer first = enter("ann");
    first.play(EAST, 4);
    first.logout();
    server.advance(TICK);
    order(yard -> yard.log("connected " + yard.walkerOf("ann").owner().isConnected()));

    assertThat(first.room().roomId()).isZero();
    assertThat(walkers(enter("ann")).mine().x).isEqualTo(1);
    assertThat(journal()).containsExactly("connected false");
  }

  @Test
  void tasksRunInOrderAndOneThatFailsIsReportedToTheRoom() {
    enter("ann");
    assertThatThrownBy(
            () ->
                order(
                    yard -> {
                      yard.log("first");
                      yard.commitTask(new Fail());
                      yard.log("third");
                    }))
        .hasRootCauseMessage("no");
    server.advance(TICK);

    assertThat(journal())
        .containsExactly("first", "third", "failed java.lang.IllegalStateException: no");
  }

  @Test
  void aTickThatThrowsIsUndoneWithWhatItCommitted() {
    TestPlayer ann = enter("ann");
    List<String> heard = listen(ann);
    order(
        yard ->
            yard.eachTick =
                same -> {
                  if (same.walkerOf("ann").x >= 1) {
                    same.log("too far");
                    throw new IllegalStateException("bug");
                  }
                });

    assertThatThrownBy(() -> ann.play(EAST, 4)).hasRootCauseMessage("bug");
    server.advance(TICK);

    assertThat(heard).containsExactly("rewound");
    assertThat(walkers(ann).mine().x).isZero();
    assertThat(journal()).isEmpty();
  }

  @Test
  void aRoomThatKeepsFailingIsClosedAndGivesBackItsMessages() {
    TestPlayer ann = enter("ann");
    server.advance(Duration.ofSeconds(4));
    server.run(
        () -> {
          logClosing(YardGame.yard());
          YardGame.yard().send("a sword");
          YardGame.yard().send(new UseTheWorld());
        });

    assertThatThrownBy(() -> server.advance(TICK))
        .rootCause()
        .hasMessageContaining("pass a task to commit()");

    assertThat(journal())
        .singleElement()
        .asString()
        .startsWith("closed [ann] [a sword, UseTheWorld[]] It failed 5 times");
    assertThat(ann.room().roomId()).isZero();
  }

  @Test
  void theListenerSeesWhatAFailedRoomHeldAndMayOpenTheNextOnAFullServer() {
    server.set("sgs.rooms.max", "1");
    enter("ann");
    RoomHandle first = server.call(YardGame::yard);
    server.room(first, Yard.class).addGem(3, 4);
    server.run(() -> first.spectate("bob"));
    server.advance(Duration.ofSeconds(4));
    server.run(
        () -> {
          first.send(new UseTheWorld());
          first.setListener(
              closed -> {
                new YardGame.Log(
                        closed.lastState(Yard.class).gems.size() + " " + closed.spectators())
                    .run();
                YardGame.yard();
              });
        });

    assertThatThrownBy(() -> server.advance(TICK)).isInstanceOf(AssertionError.class);

    assertThat(journal()).containsExactly("1 [bob]");
    assertThat(server.call(() -> Rooms.find("yard"))).isNotNull().isNotEqualTo(first);
  }

  @Test
  void aSeatWithDetailsIsAlwaysANewOne() {
    enter("ann");
    server.run(() -> YardGame.yard().seat("ann"));
    server.advance(TICK);
    assertThat(journal()).isEmpty();

    server.run(() -> YardGame.yard().seat("ann", "a sword"));
    order(yard -> yard.log(yard.walkerOf("ann").owner().details(String.class)));

    assertThat(journal()).containsExactly("left ann", "a sword");
    assertThat(server.call(() -> List.of(Rooms.unseat("ann"), Rooms.unseat("ann"))))
        .containsExactly(true, false);
  }

  private record UseTheWorld() implements Yard.Order {
    @Override
    public void carryOut(Yard yard) {
      AppContext.getDataManager().getBinding("journal");
    }
  }

  @Test
  void aClosedRoomRunsItsLastTasksAndLeavesNothingStored() {
    TestPlayer ann = enter("ann");
    List<String> heard = listen(ann);
    server.run(() -> YardGame.yard().close());
    server.advance(TICK);
    int objects = server.objectCount();

    RoomHandle room = server.call(() -> Rooms.open(new Yard()));
    server.run(
        () -> {
          logClosing(room);
          room.seat("ann");
          room.send((Yard.Order) yard -> yard.log("last"));
        });
    ann.play(EAST, 1);
    server.run(
        () -> {
          room.close();
          room.send("too late");
        });
    server.advance(TICK);

    assertThat(journal()).containsExactly("last", "closed [ann] [too late] null");
    assertThat(heard).containsExactly("left", "joined", "left");
    assertThat(server.objectCount()).isEqualTo(objects);
    assertThat(server.call(() -> Rooms.roomOf("ann"))).isNull();
    assertThat(server.call(() -> Rooms.withId(room.id()))).isNull();
    assertThatThrownBy(() -> server.run(() -> room.send("gone")))
        .hasMessageContaining("has closed");
  }

  @Test
  void aRoomCanCloseItselfAndFreesItsName() {
    enter("ann");
    RoomHandle first = server.call(YardGame::yard);
    order(Yard::end);

    assertThat(server.call(() -> Rooms.find("yard"))).isNull();
    assertThat(server.call(YardGame::yard)).isNotEqualTo(first);
  }

  @Test
  void aPlayerHasOneSeatAtATime() {
    TestPlayer ann = enter("ann");
    TestPlayer bob = enter("bob");
    RoomHandle other = server.call(() -> Rooms.open(new Yard()));
    server.run(() -> other.spectate("ann"));
    server.advance(TICK.multipliedBy(2));

    assertThat(ann.room().roomId()).isEqualTo(other.id());
    assertThat(ann.room().isSpectator()).isTrue();
    assertThat(seenBy(bob, "ann")).isNull();
    assertThat(server.call(() -> YardGame.yard().players())).containsExactly("bob");
    assertThat(server.call(other::spectators)).containsExactly("ann");
    assertThat(journal()).containsExactly("left ann");
  }

  @Test
  void aClientLearnsThatItLostItsSeatWhileItWasAway() {
    TestPlayer ann = enter("ann");
    ann.drop();
    order(yard -> yard.dismiss("ann"));
    assertThat(ann.room().roomId()).isNotZero();

    ann.resume();

    assertThat(ann.room().roomId()).isZero();
  }

  @Test
  void aFullServerRefusesARoomWithItsReason() {
    server.set("sgs.rooms.max", "1");
    enter("ann");

    assertThatThrownBy(() -> server.run(() -> Rooms.open(new Yard())))
        .isInstanceOf(RoomRefusedException.class)
        .hasMessageContaining("sgs.rooms.max");
  }

  @Test
  void aRoomsMessagesHaveALimit() {
    enter("ann");

    assertThatThrownBy(
            () -> server.run(() -> IntStream.range(0, 10_001).forEach(YardGame.yard()::send)))
        .hasMessageContaining("10000 messages waiting");
  }
}
