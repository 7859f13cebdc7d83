package io.sgs.engine.contract;

import static io.sgs.engine.testing.Scripts.channel;
import static io.sgs.engine.testing.Scripts.channels;
import static io.sgs.engine.testing.Scripts.data;
import static io.sgs.engine.testing.Scripts.later;
import static io.sgs.engine.testing.Scripts.say;
import static io.sgs.engine.testing.Scripts.session;
import static io.sgs.engine.testing.TestLink.bytes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.common.collect.Iterators;
import io.sgs.app.Delivery;
import io.sgs.app.NameNotBoundException;
import io.sgs.app.ObjectNotFoundException;
import io.sgs.engine.store.Space;
import io.sgs.engine.testing.Cell;
import io.sgs.engine.testing.Journal;
import io.sgs.engine.testing.Player;
import io.sgs.engine.testing.TestLink;
import io.sgs.engine.testing.TestWorld;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real threads, with one transaction made to commit in the middle of another. */
abstract class Serializability {
  private final AtomicBoolean interrupted = new AtomicBoolean();
  private TestWorld world;

  abstract TestWorld open(Path root, String... settings);

  @BeforeEach
  void start(@TempDir Path root) {
    world = open(root, "sgs.task.threads=4", "sgs.task.timeout=1 min", "sgs.login.replace=true");
    world.onLogin(Player::echoing);
    world.run(
        () -> {
          Cell.bind("x", 1);
          Cell.bind("y", 1);
          channels().createChannel("hall", null, Delivery.RELIABLE);
        });
  }

  @AfterEach
  void stop() {
    world.close();
    assertThat(world.failures()).isEmpty();
  }

  /**
   * The first time that it is reached, holds this transaction up until {@code rival} is durable.
   */
  private void meanwhile(TestWorld.Action rival) throws Exception {
    if (!interrupted.getAndSet(true)) {
      var done = new FutureTask<>(() -> world.run(rival), true);
      new Thread(done).start();
      done.get();
    }
  }

  /** Runs {@code second} between the reads and the writes of {@code first}. */
  private void race(Supplier<Runnable> first, Supplier<Runnable> second) {
    world.run(
        () -> {
          Runnable writes = first.get();
          meanwhile(() -> second.get().run());
          writes.run();
        });
  }

  private int value(String name) {
    return world.call(() -> Cell.named(name).value);
  }

  private TestLink enter(String name) {
    TestLink link = world.login(name);
    assertThat(link.next()).isEqualTo("accepted");
    return link;
  }

  private static int countNames(String prefix) {
    int count = 0;
    for (String name = data().nextBoundName(prefix);
        name != null && name.startsWith(prefix);
        name = data().nextBoundName(name)) {
      count++;
    }
    return count;
  }

  @Test
  void noUpdateIsLost() {
    Supplier<Runnable> increment =
        () -> {
          Cell x = Cell.named("x");
          return () -> x.value++;
        };
    race(increment, increment);
    assertThat(value("x")).isEqualTo(3);
  }

  @Test
  void thereIsNoWriteSkew() {
    Function<String, Supplier<Runnable>> goOffDuty =
        name ->
            () -> {
              int onDuty = Cell.named("x").value + Cell.named("y").value;
              return () -> Cell.named(name).value = onDuty == 2 ? 0 : 1;
            };
    race(goOffDuty.apply("x"), goOffDuty.apply("y"));
    assertThat(List.of(value("x"), value("y"))).containsExactly(1, 0);
  }

  @Test
  void aNameAddedToARangeIsNoPhantom() {
    Function<String, Supplier<Runnable>> takeASeat =
        name ->
            () -> {
              int taken = countNames("seat.");
              return () -> Cell.bind("seat." + name, taken);
            };
    race(takeASeat.apply("ann"), takeASeat.apply("bob"));
    assertThat(List.of(value("seat.ann"), value("seat.bob"))).containsExactly(1, 0);
  }

  @Test
  void aNameRemovedFromARangeIsNoPhantom() {
    race(
        () -> {
          int names = countNames("");
          return () -> Cell.bind("count", names);
        },
        () -> () -> data().removeBinding("y"));
    assertThat(value("count")).isOne();
  }

  @Test
  void anAbsentNameIsCreatedOnce() {
    Supplier<Runnable> getOrCreate =
        () -> {
          try {
            Cell found = Cell.named("new");
            return () -> found.value++;
          } catch (NameNotBoundException absent) {
            return () -> Cell.bind("new", 1);
          }
        };
    race(getOrCreate, getOrCreate);
    assertThat(value("new")).isEqualTo(2);
  }

  @Test
  void aChangeDoesNotBringARemovedObjectBack() {
    assertThatThrownBy(
            () ->
                race(
                    () -> {
                      Cell x = Cell.named("x");
                      return () -> x.value++;
                    },
                    () -> () -> data().removeObject(Cell.named("x"))))
        .isInstanceOf(ObjectNotFoundException.class);
  }

  @Test
  void aChannelsLastSeatIsTakenOnce() {
    enter("ann");
    enter("bob");
    Function<String, Supplier<Runnable>> joinIfEmpty =
        name ->
            () ->
                channel("hall").hasSessions()
                    ? () -> {}
                    : () -> channel("hall").join(session(name));
    race(joinIfEmpty.apply("ann"), joinIfEmpty.apply("bob"));
    assertThat(world.call(() -> Iterators.getOnlyElement(channel("hall").getSessions()).getName()))
        .isEqualTo("bob");
  }

  @Test
  void aJoinDoesNotOutliveASessionThatEndsMeanwhile() {
    enter("ann");
    world.run(
        () -> {
          if (session("ann") != null) {
            channel("hall").join(session("ann"));
          }
          meanwhile(() -> data().removeObject(session("ann")));
        });
    assertThat(world.count(Space.MEMBER)).isZero();
  }

  @Test
  void evenAnAttemptThatWillAbortSeesNoMixedState() {
    var sums = new CopyOnWriteArrayList<Integer>();
    world.run(
        () -> {
          int x = Cell.named("x").value;
          meanwhile(
              () -> {
                Cell.named("x").value--;
                Cell.named("y").value++;
              });
          sums.add(x + Cell.named("y").value);
        });
    assertThat(sums).containsOnly(2);
  }

  @Test
  void anAbortedAttemptSendsNothingThoughTheGameSwallowsTheConflict() {
    TestLink ann = enter("ann");
    world.run(
        () -> {
          int x = Cell.named("x").value;
          say("ann", "x is " + x);
          channel("hall").join(session("ann")).send(bytes("x is " + x));
          later(0, () -> say("ann", "x was " + x));
          meanwhile(() -> Cell.named("y").value = ++Cell.named("x").value);
          var unused = catchThrowable(() -> Cell.named("y"));
        });
    assertThat(List.of(ann.next(), ann.next(), ann.next(), ann.next()))
        .containsExactly("x is 2", "joined hall", "hall: x is 2", "x was 2");
    ann.send("end");
    assertThat(ann.next()).isEqualTo("end");
  }

  @Test
  void aBroadcastReachesWhoeverIsAMemberWhenItCommits() {
    TestLink ann = enter("ann");
    world.run(
        () -> {
          channel("hall").send(bytes("hello"));
          meanwhile(() -> channel("hall").join(session("ann")));
        });
    assertThat(List.of(ann.next(), ann.next())).containsExactly("joined hall", "hall: hello");
  }

  @Test
  void playersWhoFightOverOneObjectAreEachServedOnceInOrderAndAllHearTheSame() {
    int each = 100;
    world.onLogin(
        session -> {
          channel("hall").join(session);
          return new Player(
              session,
              (self, message) -> {
                if (message.endsWith("0")) {
                  later(0, () -> Cell.named("y").value++);
                }
                channel("hall").send(bytes(Cell.named("x").value++ + " " + message));
              });
        });
    List<TestLink> players = IntStream.range(0, 4).mapToObj(i -> enter("p" + i)).toList();
    for (int n = 0; n < each; n++) {
      for (int i = 0; i < players.size(); i++) {
        players.get(i).send("p" + i + "." + n);
      }
    }
    int all = each * players.size();
    List<List<String>> heard =
        players.stream().map(link -> Stream.generate(link::next).limit(1 + all).toList()).toList();
    assertThat(heard).containsOnly(heard.get(0));
    int[] served = new int[players.size()];
    for (int count = 1; count <= all; count++) {
      String line = heard.get(0).get(count);
      int player = line.charAt(line.indexOf('p') + 1) - '0';
      assertThat(line).isEqualTo("hall: " + count + " p" + player + "." + served[player]++);
    }
    world.await(() -> world.count(Space.TIMER) == 0);
    world.restart();
    assertThat(List.of(value("x"), value("y"))).containsExactly(1 + all, 1 + all / 10);
  }

  @Test
  void inAStormOfLoginsAndDisconnectsNoPlayerEverHasTwoSessions() {
    world.onLogin(
        session -> {
          Journal.add(session.getName() + " logged in");
          channel("hall").join(session);
          return Player.echoing(session);
        });
    var random = new Random(1);
    var links = new ArrayList<TestLink>();
    for (int i = 0; i < 300; i++) {
      TestLink link = world.login("p" + random.nextInt(5));
      links.add(link);
      if (random.nextBoolean()) {
        link.next();
      }
      if (random.nextBoolean()) {
        links.get(Math.max(0, i - random.nextInt(4))).drop();
      }
    }
    links.forEach(TestLink::drop);
    for (int i = 0; i < 5; i++) {
      enter("p" + i).drop();
    }
    world.await(() -> world.engine().sessionCount() == 0);
    var online = new HashSet<String>();
    for (String line : Journal.of(world)) {
      String name = line.substring(0, 2);
      assertThat(line.endsWith("logged in") ? online.add(name) : online.remove(name))
          .as(line)
          .isTrue();
    }
    assertThat(online).isEmpty();
    assertThat(world.count(Space.MEMBER) + world.count(Space.ONLINE) + world.count(Space.LOGIN))
        .isZero();
  }
}
