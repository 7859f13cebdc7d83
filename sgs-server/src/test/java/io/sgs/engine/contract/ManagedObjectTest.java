package io.sgs.engine.contract;

import static io.sgs.engine.testing.Scripts.channels;
import static io.sgs.engine.testing.Scripts.data;
import static io.sgs.engine.testing.Scripts.session;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sgs.app.Delivery;
import io.sgs.app.ManagedObject;
import io.sgs.app.ManagedReference;
import io.sgs.app.ObjectIOException;
import io.sgs.app.TransactionNotActiveException;
import io.sgs.app.util.ScalableHashMap;
import io.sgs.engine.store.Space;
import io.sgs.engine.testing.Cell;
import io.sgs.engine.testing.Journal;
import io.sgs.engine.testing.Player;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ManagedObjectTest extends InManualWorld {
  private static final class Unserializable implements ManagedObject {}

  private static final class Fresh implements ManagedObject, Serializable {
    private static final long serialVersionUID = 1;
    transient String scratch = "initialized";
    transient int seenWhenRead;

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      seenWhenRead = Cell.named("other").value;
    }
  }

  private static final class Nosy implements ManagedObject, Serializable {
    private static final long serialVersionUID = 1;

    private void writeObject(ObjectOutputStream out) throws IOException {
      assertThatThrownBy(() -> data().nextBoundName(null))
          .isInstanceOf(TransactionNotActiveException.class);
      out.defaultWriteObject();
    }
  }

  private static final class Unreadable implements ManagedObject, Serializable {
    private static final long serialVersionUID = 1;

    private void readObject(ObjectInputStream in) throws IOException {
      throw new IOException("damaged");
    }
  }

  private static final class Replaced implements ManagedObject, Serializable {
    private static final long serialVersionUID = 1;

    private Object writeReplace() {
      return new Cell();
    }
  }

  private static final class Resolved implements ManagedObject, Serializable {
    private static final long serialVersionUID = 1;

    private Object readResolve() {
      return this;
    }
  }

  private record Twin(int number) implements ManagedObject, Serializable {}

  private static final class Outer implements ManagedObject, Serializable {
    private static final long serialVersionUID = 1;
    final Inner own = new Inner();
    transient Cell cached;

    final class Inner implements Serializable {
      private static final long serialVersionUID = 1;

      Outer outer() {
        return Outer.this;
      }
    }
  }

  @Test
  void sharingAndCyclesSurviveWithinAnObjectButNotBetweenTwo() {
    world.run(
        () -> {
          int[] shared = {1};
          Cell a = Cell.bind("a", 0);
          a.content = new Object[] {shared, shared, a};
          Cell.bind("b", 0).content = shared;
        });
    world.run(() -> ((int[]) ((Object[]) Cell.named("a").content)[0])[0] = 2);
    world.restart();
    world.run(
        () -> {
          var parts = (Object[]) Cell.named("a").content;
          assertThat(parts[0]).isSameAs(parts[1]).isEqualTo(new int[] {2});
          assertThat(parts[2]).isSameAs(Cell.named("a"));
          assertThat(Cell.named("b").content).isEqualTo(new int[] {1});
        });
  }

  @Test
  void anObjectIsStoredByItsFirstUseAndStaysThoughNothingReachesIt() {
    int before = world.count(Space.OBJECT);
    world.run(
        () -> {
          data().markForUpdate(new Cell());
          data().removeObject(new Cell());
        });
    assertThat(world.count(Space.OBJECT)).isEqualTo(before);
    world.run(
        () -> {
          var cell = new Cell();
          data().createReference(cell);
          data().createReference(cell);
          data().getObjectId(new Cell());
          data().setBinding("a", new Cell());
          data().removeBinding("a");
        });
    world.restart();
    assertThat(world.count(Space.OBJECT)).isEqualTo(before + 3);
  }

  @Test
  void onlySerializableManagedObjectsAreTaken() {
    List<Consumer<Object>> methods =
        List.of(
            data()::createReference,
            data()::getObjectId,
            data()::markForUpdate,
            data()::removeObject,
            object -> data().setBinding("a", object));
    world.run(
        () -> {
          for (Consumer<Object> method : methods) {
            for (Object wrong : List.of("plain", new Unserializable())) {
              assertThatThrownBy(() -> method.accept(wrong))
                  .isInstanceOf(IllegalArgumentException.class);
            }
          }
          assertThat(data().nextBoundName(null)).isNull();
        });
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 50})
  void everyRouteGivesOneInstanceAndEqualObjectsStayApart(int count) {
    world.run(
        () -> {
          var references = new ManagedReference<?>[count];
          for (int i = 0; i < count; i++) {
            var twin = new Twin(7);
            references[i] = data().createReference(twin);
            data().setBinding("twin" + i, twin);
          }
          assertThat(references).doesNotHaveDuplicates();
          Cell.bind("all", 0).content = references;
        });
    world.run(
        () -> {
          var references = (ManagedReference<?>[]) Cell.named("all").content;
          for (int i = 0; i < count; i++) {
            Object twin = references[i].get();
            assertThat(twin)
                .isSameAs(data().getBindingForUpdate("twin" + i))
                .isSameAs(references[i].getForUpdate());
            assertThat(data().getObjectId(twin)).isEqualTo(references[i].getId());
          }
        });
  }

  @Test
  void eachTransactionReadsItsOwnCopyAndReadObjectMayUseManagers() {
    world.run(() -> data().setBinding("fresh", new Fresh()));
    for (int i = 1; i <= 2; i++) {
      int value = i;
      world.run(() -> Cell.bind("other", value));
      world.run(
          () -> {
            var fresh = (Fresh) data().getBinding("fresh");
            assertThat(fresh.scratch).isNull();
            assertThat(fresh.seenWhenRead).isEqualTo(value);
            fresh.scratch = "left behind";
          });
    }
  }

  @Test
  void writeObjectMayNotUseManagers() {
    world.run(() -> data().setBinding("nosy", new Nosy()));
    assertThat(world.call(() -> data().getBinding("nosy"))).isInstanceOf(Nosy.class);
  }

  @Test
  void unmarkedChangesAreSavedAndMereReadingWritesNothing() {
    var expected = new Random(1);
    world.run(() -> Cell.bind("a", 0).content = new HashMap<>(Map.of("dice", new Random(1))));
    Callable<Integer> roll =
        () -> ((Random) ((Map<?, ?>) Cell.named("a").content).get("dice")).nextInt();
    assertThat(List.of(world.call(roll), world.call(roll)))
        .containsExactly(expected.nextInt(), expected.nextInt());

    var writes = new AtomicInteger();
    world.beforeCommit(batch -> writes.addAndGet(batch.size()));
    world.run(() -> data().markForUpdate(Cell.named("a")));
    assertThat(writes).hasValue(0);
  }

  private record Sealed(Object content) implements ManagedObject, Serializable {}

  private static final class Counter implements Serializable {
    private static final long serialVersionUID = 1;
    int count;
  }

  @Test
  void aChangeIsSavedHoweverDeepItLiesAmongImmutableParts() {
    assertSaved(new Counter(), counter -> counter.count++);
    assertSaved(new int[1], numbers -> numbers[0]++);
    assertSaved(new Integer[] {0}, boxes -> boxes[0]++);
    assertSaved(new ArrayList<String>(), list -> list.add("") ? list.size() - 1 : -1);
    assertSaved(new HashMap<String, Integer>(), map -> map.merge("a", 1, Integer::sum) - 1);
  }

  /** {@code step} returns how often it has run on that part before. */
  @SuppressWarnings("unchecked")
  private <T> void assertSaved(T part, Function<T, Integer> step) {
    world.run(() -> data().setBinding("sealed", new Sealed(List.of(Map.of("part", part)))));
    Callable<Integer> change =
        () -> {
          var content = (List<Map<String, T>>) ((Sealed) data().getBinding("sealed")).content();
          return step.apply(content.get(0).get("part"));
        };
    assertThat(List.of(world.call(change), world.call(change))).containsExactly(0, 1);
  }

  @Test
  void aDirectPointerToAnotherManagedObjectFailsTheCommitForGood() {
    world.onLogin(Player::echoing);
    enter("ann");
    List<Supplier<Object>> targets =
        List.of(
            Cell::new,
            () -> List.of(Cell.bind("stored", 0)),
            () -> session("ann"),
            () -> channels().createChannel("hall", null, Delivery.RELIABLE),
            ScalableHashMap::new,
            () -> new Outer().own);
    for (Supplier<Object> target : targets) {
      assertThatThrownBy(() -> world.run(() -> Cell.bind("a", 0).content = target.get()))
          .isInstanceOf(ObjectIOException.class)
          .hasMessageContaining("ManagedReference");
    }
    assertThat(world.count(Space.BINDING)).isZero();
  }

  @Test
  void pointersToTheOwnRootAndTransientOnesAreFine() {
    world.run(
        () -> {
          var outer = new Outer();
          outer.cached = Cell.bind("a", 0);
          data().setBinding("outer", outer);
        });
    world.run(
        () -> {
          var outer = (Outer) data().getBinding("outer");
          assertThat(outer.own.outer()).isSameAs(outer);
          assertThat(outer.cached).isNull();
        });
  }

  @Test
  void unserializableContentFailsWithThePathToIt() {
    assertThatThrownBy(
            () -> world.run(() -> Cell.bind("a", 0).content = new Object[] {Optional.empty()}))
        .isInstanceOf(ObjectIOException.class)
        .hasMessageContainingAll("content", "java.util.Optional");
  }

  @Test
  void anUnreadableObjectFailsEachLoad() {
    world.run(() -> data().setBinding("a", new Unreadable()));
    assertThatThrownBy(
            () ->
                world.run(
                    () -> {
                      assertThatThrownBy(() -> data().getBinding("a"))
                          .isInstanceOf(ObjectIOException.class);
                      data().getBinding("a");
                    }))
        .isInstanceOf(ObjectIOException.class)
        .hasRootCauseMessage("damaged");
  }

  @Test
  void aManagedObjectMayNotReplaceItself() {
    for (Object object : List.of(new Replaced(), new Resolved())) {
      assertThatThrownBy(() -> world.run(() -> data().setBinding("a", object)))
          .isInstanceOf(ObjectIOException.class);
    }
  }

  @Test
  void anInstanceKeptFromAnEarlierTransactionCountsAsNeverStored() {
    Cell kept = world.call(() -> Cell.bind("a", 1));
    world.run(
        () -> {
          kept.value = 2;
          data().markForUpdate(kept);
          data().removeObject(kept);
          data().setBinding("b", kept);
        });
    assertThat(world.call(() -> List.of(Cell.named("a").value, Cell.named("b").value)))
        .containsExactly(1, 2);
  }

  @Test
  void referencesCompareByIdAnywhereButAreFollowedOnlyInTheirTransaction() {
    ManagedReference<Cell> kept = world.call(() -> data().createReference(Cell.bind("a", 1)));
    world.run(
        () ->
            Cell.bind("set", 0).content =
                new HashSet<>(Set.of(data().createReference(Cell.named("a")))));
    assertThatThrownBy(kept::get).isInstanceOf(TransactionNotActiveException.class);
    world.restart();
    world.run(
        () -> {
          assertThatThrownBy(kept::get).isInstanceOf(TransactionNotActiveException.class);
          assertThat(data().createReference(Cell.named("a")))
              .isEqualTo(kept)
              .hasSameHashCodeAs(kept);
          assertThat(data().getObjectId(new Cell())).isGreaterThan(kept.getId());
          data().removeObject(Cell.named("a"));
        });
    assertThat(world.call(() -> ((Set<?>) Cell.named("set").content).contains(kept))).isTrue();
    assertThat(kept.getId().longValueExact()).isNotNegative();
  }

  @Test
  void idsOfPlayersSpreadOverTheirLastDigit() {
    world.onLogin(
        session -> {
          Journal.add(data().getObjectId(new Cell()).mod(BigInteger.TEN).toString());
          return Player.echoing(session);
        });
    for (int i = 0; i < 100; i++) {
      enter("player" + i);
    }
    assertThat(new HashSet<>(journal())).hasSizeGreaterThanOrEqualTo(5);
  }
}
