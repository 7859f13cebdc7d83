package io.sgs.engine.cluster;

import static io.sgs.engine.testing.Scripts.data;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.ImmutableLongArray;
import io.sgs.engine.postgres.OnPostgres;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Version;
import io.sgs.engine.testing.Cell;
import io.sgs.engine.testing.TestWorld;
import io.sgs.engine.txn.Transaction;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(OnPostgres.class)
class LongAttemptsTest {
  @Test
  void aHintOfAClaimedObjectDoesNotAbortTheClaimsEvent() {
    var attempts = new AtomicInteger();
    try (TestWorld world = TestWorld.manual()) {
      long id = world.call(() -> data().getObjectId(Cell.bind("x", 0))).longValue();
      var neverStored = new Version(Key.of(Space.OBJECT, id), null, 99);
      var hint = new Change(neverStored, ImmutableLongArray.of());

      world.run(
          () -> {
            Cell.named("x").value++;
            assertThat(attempts.incrementAndGet()).isLessThan(50);
            SpeculativeAttempt.of(Transaction.current()).log.learn(Map.of(neverStored.key(), hint));
          });
    }

    assertThat(attempts).as("the attempts before the claim, and one with it").hasValue(13);
  }

  @Test
  void anAttemptOutlivesMoreChangesToOtherObjectsThanTheNodeRemembers() {
    List<Key> others =
        LongStream.range(1_000_000, 1_110_000).mapToObj(id -> Key.of(Space.OBJECT, id)).toList();
    var attempts = new AtomicInteger();
    try (TestWorld world = TestWorld.manual()) {
      world.run(() -> Cell.bind("x", 0));

      world.run(
          () -> {
            Cell.named("x").value++;
            if (attempts.incrementAndGet() == 1) {
              SpeculativeCommitLog log = SpeculativeAttempt.of(Transaction.current()).log;
              log.replace(others, List.of());
              log.replace(others.subList(0, 1), List.of());
            }
          });
    }

    assertThat(attempts).hasValue(1);
  }
}
