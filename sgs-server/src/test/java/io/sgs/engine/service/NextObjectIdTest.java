package io.sgs.engine.service;

import static io.sgs.engine.testing.Scripts.channels;
import static io.sgs.engine.testing.Scripts.data;
import static io.sgs.engine.testing.Scripts.later;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sgs.app.Delivery;
import io.sgs.app.TransactionNotActiveException;
import io.sgs.app.util.ScalableHashMap;
import io.sgs.engine.testing.Cell;
import io.sgs.engine.testing.Journal;
import io.sgs.engine.testing.Player;
import io.sgs.engine.testing.Racers;
import io.sgs.engine.testing.TestWorld;
import io.sgs.service.DataService;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NextObjectIdTest {
  private final TestWorld world = TestWorld.manual();
  private final DataService service = new BuiltInData();

  /** The test world's own game has stored these. */
  private final List<BigInteger> atFirst = world.call(this::walk);

  @AfterEach
  void stop() {
    world.close();
  }

  @Test
  void aWalkMeetsTheGamesObjectsAndNoneOfTheEngines() {
    world.run(Journal::create);
    List<BigInteger> expected = world.call(this::walk);
    world.onLogin(Player::echoing);
    assertThat(world.login("ann").next()).isEqualTo("accepted");
    world.run(
        () -> {
          expected.add(data().getObjectId(new Cell()));
          channels().createChannel("hall", null, Delivery.RELIABLE);
          later(60_000, () -> {});
          var map = new ScalableHashMap<Integer, Object>();
          expected.add(data().getObjectId(map));
          IntStream.range(0, 500).forEach(i -> map.put(i, i));
          var inJavaIoForm = new Cell();
          inJavaIoForm.content = Locale.ROOT;
          expected.add(data().getObjectId(inJavaIoForm));
          assertThat(walk()).isEqualTo(expected);
        });

    assertThat(world.call(this::walk)).isEqualTo(expected);
    world.restart();
    assertThat(world.call(this::walk)).isEqualTo(expected);
  }

  @Test
  void aTransactionSeesItsOwnChangesInTheMiddleOfAWalk() {
    BigInteger old = world.call(() -> data().getObjectId(Cell.bind("old", 0)));
    world.run(
        () -> {
          assertThat(walk()).endsWith(old);
          BigInteger brief = data().getObjectId(Cell.bind("brief", 0));
          BigInteger fresh = data().getObjectId(new Cell());
          assertThat(walk()).endsWith(old, brief, fresh);
          data().removeObject(Cell.named("old"));
          data().removeObject(Cell.named("brief"));
          assertThat(walk()).doesNotContain(old, brief);
          assertThat(service.nextObjectId(old)).isEqualTo(fresh);
        });
  }

  @Test
  void aWalkNeedsATransactionAndAnIdInRange() {
    assertThatThrownBy(() -> service.nextObjectId(null))
        .isInstanceOf(TransactionNotActiveException.class);
    world.run(
        () -> {
          assertThat(service.nextObjectId(BigInteger.valueOf(Long.MAX_VALUE))).isNull();
          assertThatThrownBy(() -> service.nextObjectId(BigInteger.valueOf(-1)))
              .isInstanceOf(IllegalArgumentException.class);
        });
  }

  /** Each transaction counts the objects and adds one, so no two may get the same count. */
  @Test
  @Tag("slow")
  void racingWalksMissNoObject(@TempDir Path folder) throws Exception {
    var counts = new ConcurrentLinkedQueue<Integer>();
    try (TestWorld threaded = TestWorld.onRocksDb(folder, "sgs.task.threads=4")) {
      Racers.run(
          4,
          (racer, random) -> {
            for (int i = 0; i < 25; i++) {
              counts.add(threaded.call(this::countAndAdd) - atFirst.size());
            }
          });
    }
    assertThat(counts)
        .containsExactlyInAnyOrderElementsOf(IntStream.range(0, 100).boxed().toList());
  }

  private int countAndAdd() {
    int count = walk().size();
    data().getObjectId(new Cell());
    return count;
  }

  private List<BigInteger> walk() {
    var ids = new ArrayList<BigInteger>();
    for (BigInteger id = service.nextObjectId(null); id != null; id = service.nextObjectId(id)) {
      ids.add(id);
    }
    return ids;
  }
}
