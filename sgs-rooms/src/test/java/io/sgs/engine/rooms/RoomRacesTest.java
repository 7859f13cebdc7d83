package io.sgs.engine.rooms;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.app.ResourceUnavailableException;
import io.sgs.app.Task;
import io.sgs.engine.boot.Engine;
import io.sgs.engine.boot.Game;
import io.sgs.engine.commit.EventKind;
import io.sgs.engine.config.Config;
import io.sgs.engine.runtime.ManualPlatform;
import io.sgs.engine.runtime.WorkerStatus;
import io.sgs.engine.schedule.Call;
import io.sgs.engine.schedule.Observer;
import io.sgs.engine.store.InMemoryStore;
import io.sgs.engine.testing.Player;
import io.sgs.engine.testing.ResumingClient;
import io.sgs.engine.testing.TestWorld;
import io.sgs.engine.txn.Owner;
import io.sgs.engine.txn.TestHooks;
import io.sgs.engine.txn.Transaction;
import io.sgs.protocol.SessionInput;
import io.sgs.rooms.Room;
import io.sgs.rooms.RoomHandle;
import io.sgs.rooms.Rooms;
import io.sgs.rooms.Tick;
import io.sgs.wire.rooms.Kind;
import io.sgs.wire.rooms.Packets;
import io.sgs.wire.rooms.Schema;
import io.sgs.wire.rooms.Welcome;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Each test plays out, on one thread, an order of steps that real threads can take. */
class RoomRacesTest {
  /** A room that commits each task that it is sent. */
  private static final class Relay extends Room<Relay.Input> {
    record Input(boolean pressed) {}

    @Override
    protected void received(Object message) {
      commit((Task) message);
    }

    @Override
    protected void tick(Tick tick) {}
  }

  private final TestWorld world = TestWorld.manual();
  private final HostedRooms rooms = (HostedRooms) world.engine().parts().rooms();
  private final RoomHandle room = world.call(() -> Rooms.open(new Relay()));
  private final RoomHost host = rooms.find(room.id());

  @AfterEach
  void stop() {
    world.kill();
  }

  @Test
  void aLateHelloOnAReplacedLinkLeavesTheNewLinkInTheRoom() {
    ResumingClient ann = seatAnn();
    var oldLink = new ArrayList<SessionInput>();
    ann.act(oldLink::add);
    ann.resume();
    ann.act(link -> link.roomPacket(Packets.hello()));
    RoomLink current = rooms.links.find("ann");

    oldLink.get(0).roomPacket(Packets.hello());

    assertThat(rooms.links.find("ann")).isNotNull().isSameAs(current);
  }

  private ResumingClient seatAnn() {
    world.onLogin(Player::echoing);
    world.run(() -> room.seat("ann"));
    return new ResumingClient(world, "ann");
  }

  @Test
  void aDiscardedRunCannotTakeALinkFromTheRunAfterIt() {
    seatAnn().act(link -> link.roomPacket(Packets.hello()));
    RoomRun old = host.currentRun();
    RoomLink link = rooms.links.find("ann");
    var schema = new Schema(List.of(), new Kind("Input", List.of()), List.of());
    var welcome = new Welcome(room.id(), 0, 20, schema);
    host.failed(old, new IllegalStateException("Its checkpoint was refused."));
    world.settle();

    assertThat(link.attach(old, welcome)).isNull();
    assertThat(link.attach(host.currentRun(), welcome)).isNotNull();
  }

  @Test
  void noCheckpointCountsBehindOneThatFailedForGood() {
    RoomRun run = host.currentRun();
    byte[] unread = {};
    List<byte[]> tooMany = Collections.nCopies(StoredQueue.MAX_ITEMS + 1, unread);
    host.save(run, new SaveCheckpoint.Contents(unread, tooMany, 0, SaveCheckpoint.Next.GOES_ON));
    host.save(run, new SaveCheckpoint.Contents(unread, List.of(), 0, SaveCheckpoint.Next.ENDS));
    world.settle();

    assertThat(world.call(room::isOpen)).isTrue();
  }

  @Test
  void aStopWaitsForALoadThatIsOnItsWay() {
    host.failed(host.currentRun(), new IllegalStateException("A tick threw."));
    rooms.stop();
    assertThat(rooms.isIdle()).isFalse();

    world.settle();
    assertThat(rooms.isIdle()).isTrue();
  }

  /** Stands for a class that the serializer must first describe to a database which is away. */
  private static final class SlowToWrite implements Task, Serializable {
    static Runnable whileWriting = () -> {};

    @Override
    public void run() {}

    private void writeObject(ObjectOutputStream out) throws IOException {
      whileWriting.run();
      out.defaultWriteObject();
    }
  }

  @Test
  void aTickMayWaitInTheSerializerForAlmostAMinute() {
    tickWaitingInTheSerializer(Duration.ofSeconds(59));
    assertThat(world.call(room::isOpen)).isTrue();

    tickWaitingInTheSerializer(Duration.ofSeconds(61));
    assertThat(world.call(room::isOpen)).isFalse();
  }

  private void tickWaitingInTheSerializer(Duration wait) {
    world.run(() -> room.send(new SlowToWrite()));
    var status = new WorkerStatus();
    SlowToWrite.whileWriting =
        () -> {
          SlowToWrite.whileWriting = () -> {};
          for (long looks = wait.toMillis() / 5; looks > 0; looks--) {
            status.activity().expire();
          }
        };
    world.clock().skip(Duration.ofMillis(50));
    rooms.ticker.step();
    rooms.ticker.runSlice(status);
    world.settle();
  }

  private record Stuck() implements Task, Serializable {
    static final AtomicBoolean STUCK = new AtomicBoolean();

    @Override
    public void run() {
      if (STUCK.get()) {
        throw new ResourceUnavailableException("Not yet.");
      }
    }
  }

  @Test
  void aRoomThatKeepsFailingQueuesItsWaitingTasksOnlyOnce() {
    var commits = new AtomicInteger();
    var counter =
        new Observer() {
          @Override
          public void committed(Transaction txn, EventKind kind) {
            commits.incrementAndGet();
          }
        };
    var clock = new ManualPlatform(1, 0);
    var engine =
        new Engine(
            new Game(Config.of(TestWorld.settings())),
            new InMemoryStore(),
            clock,
            new Engine.Hooks((what, failure) -> {}, counter, TestHooks.NONE));
    engine.boot();
    Stuck.STUCK.set(true);
    Call.Body<Long> open =
        txn -> {
          RoomHandle opened = Rooms.open(new Relay());
          opened.send(new Stuck());
          return opened.id();
        };
    long id = engine.call(new Call<>("Opening a room", Owner.SYSTEM, false, open));
    RoomHost failing = ((HostedRooms) engine.parts().rooms()).find(id);
    for (int i = 0; i < 3; i++) {
      clock.advance(Duration.ofMillis(100));
      failing.failed(failing.currentRun(), new IllegalStateException("A tick threw."));
    }
    clock.advance(Duration.ofMillis(100));

    commits.set(0);
    Stuck.STUCK.set(false);
    clock.advance(Duration.ofSeconds(1));

    assertThat(commits).hasValue(1);
  }
}
