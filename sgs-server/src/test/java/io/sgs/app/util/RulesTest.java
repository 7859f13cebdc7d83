package io.sgs.app.util;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sgs.app.ObjectNotFoundException;
import io.sgs.app.util.Models.Colliding;
import io.sgs.app.util.Models.Colour;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.ConcurrentModificationException;
import java.util.Iterator;
import java.util.List;
import java.util.ListIterator;
import java.util.Map;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The rules that java.util does not have. */
class RulesTest {
  @RegisterExtension final MockManagers managers = new MockManagers();

  private final ManagedSerializable<String> managed = new ManagedSerializable<>("managed");

  @Test
  void badInputIsRefusedAndStoresNothing() {
    var map = new ScalableHashMap<Object, Object>();
    var sorted = new ScalableSortedMap<Object, Object>(Collections.reverseOrder());
    var deque = new ScalableDeque<Object>();
    var list = new ScalableList<Object>();
    var unserializable = new Object();
    int objects = managers.objects();

    for (ThrowingCallable call :
        List.<ThrowingCallable>of(
            () -> new ScalableHashMap<>(0),
            () -> new ScalableHashSet<>(List.of(unserializable)),
            () -> new ScalableList<>(1, 10),
            () -> new ScalableList<>(2, 0),
            () -> new ScalableSortedMap<String, String>(String::compareTo),
            () -> new ManagedSerializable<>(managed),
            () -> new ManagedSerializable<>(unserializable),
            () -> map.put(new int[0], unserializable),
            () -> map.put(unserializable, managed),
            () -> sorted.put("key", unserializable),
            () -> sorted.headMap("b").put("a", 1),
            () -> deque.add(unserializable),
            () -> list.addAll(List.of(1, unserializable)))) {
      assertThatIllegalArgumentException().isThrownBy(call);
    }
    for (ThrowingCallable call :
        List.<ThrowingCallable>of(
            () -> deque.addFirst(null),
            () -> deque.removeLastOccurrence(null),
            () -> deque.removeAllOccurrences(null),
            () -> list.add(null),
            () -> sorted.put(null, 1))) {
      assertThatNullPointerException().isThrownBy(call);
    }
    assertThat(map.size() + sorted.size() + deque.size() + list.size()).isZero();
    assertThat(managers.objects()).isEqualTo(objects);
  }

  @Test
  void aBoxComparesByContent() {
    var box = new ManagedSerializable<String>(null);
    assertThat(box.hashCode()).isZero();

    box.set("managed");
    assertThat(box).isEqualTo(managed).hasSameHashCodeAs("managed");
  }

  @Test
  void managedElementsOutliveTheCollection() {
    var map = new ScalableHashMap<Object, Object>(Map.of(managed, managed, 1, 1));
    map.put(1, managed);
    for (Object collection :
        List.of(
            map,
            new ScalableDeque<>(List.of(managed)),
            new ScalableList<>(2, 1, List.of(managed)))) {
      managers.removeObject(collection);
    }
    managers.runTasks();

    assertThat(managers.objects()).isEqualTo(1);
    assertThat(managers.createReference(managed).get()).isSameAs(managed);
  }

  @Test
  void aRemovedValueFailsItsKeyUntilAnIteratorTakesItOut() {
    for (Map<String, Object> map :
        List.<Map<String, Object>>of(new ScalableHashMap<>(), new ScalableSortedMap<>())) {
      var value = new ManagedSerializable<>("value");
      map.put("key", value);
      managers.removeObject(value);

      assertNotFound(() -> map.get("key"));
      assertNotFound(() -> map.put("key", 1));
      assertNotFound(() -> map.remove("key"));
      assertThat(map.containsKey("key")).isTrue();
      assertThat(map.containsValue(value)).isFalse();
      Iterator<Object> values = map.values().iterator();
      assertNotFound(values::next);
      assertThat(values.hasNext()).isFalse();
      values.remove();
      assertThat(map).isEmpty();
    }
  }

  @Test
  void aRemovedKeyMatchesNothingButItsEntryRemains() {
    var set = new ScalableHashSet<>(List.of(managed));
    managers.removeObject(managed);

    assertThat(set.contains(new ManagedSerializable<>("managed"))).isFalse();
    assertThat(set.size()).isEqualTo(1);
    Iterator<?> keys = set.iterator();
    assertNotFound(keys::next);
    keys.remove();
    assertThat(set.size()).isZero();
  }

  @Test
  void aRemovedElementDoesNotJamADeque() {
    var deque = new ScalableDeque<Object>(List.of(managed, "next", "x", "next"));
    managers.removeObject(managed);

    assertNotFound(deque::poll);
    assertThat(deque.peek()).isEqualTo("next");
    assertThat(deque.removeAllOccurrences("next")).isTrue();
    assertThat(deque.descendingIterator()).toIterable().containsExactly("x");
  }

  @Test
  void aMapIteratorMeetsEachUntouchedKeyOnce() {
    var map = new ScalableHashMap<Object, Object>(1);
    var untouched = new ArrayList<Object>();
    for (int i = 0; i < 200; i++) {
      untouched.add(i % 2 == 0 ? i : new Colliding(i));
      map.put(untouched.get(i), i);
    }

    var met = new ArrayList<Object>();
    int step = 0;
    for (Object key : map.keySet()) {
      met.add(key);
      for (int i = 0; i < 10 && step < 200; i++) {
        int number = -1 - 10 * (step % 100) - i;
        Object other = i == 0 ? new Colliding(-3 * number + 1000) : number;
        map.compute(other, (ignored, value) -> value == null ? "passing" : null);
      }
      step++;
    }

    met.retainAll(untouched);
    assertThat(met).containsExactlyInAnyOrderElementsOf(untouched);
  }

  @Test
  void anIteratorDoesNotRemoveTheKeyThatTookItsPlace() {
    var set = new ScalableHashSet<>(List.of(new Colliding(0)));
    Iterator<Colliding> iterator = set.iterator();
    set.remove(iterator.next());
    set.add(new Colliding(3));

    iterator.remove();

    assertThat(set).containsExactly(new Colliding(3));
  }

  @Test
  void aDequeIteratorFailsOnlyIfItsNextElementHasGone() {
    var deque = new ScalableDeque<>(numbers(1000));
    Iterator<Integer> iterator = deque.iterator();
    iterator.next();
    deque.removeFirst();
    deque.remove(2);
    assertThat(List.of(iterator.next(), iterator.next())).containsExactly(1, 3);

    deque.remove(4);
    assertModified(iterator::next);
    Iterator<Integer> beforeClear = deque.descendingIterator();
    deque.clear();
    assertModified(beforeClear::next);
  }

  @Test
  void aDequeEqualsOnlyItself() {
    var deque = new ScalableDeque<Integer>();

    assertThat(List.<Object>of(deque, new ScalableDeque<Integer>())).containsOnlyOnce(deque);
  }

  @Test
  void aListIteratorFailsOnlyIfItsBucketGainsOrLoses() {
    var list = new ScalableList<>(5, 10, numbers(1000));
    ListIterator<Integer> iterator = list.listIterator(505);
    list.subList(0, 500).clear();
    list.subList(10, 500).clear();
    list.set(5, -1);
    assertThat(iterator.nextIndex()).isEqualTo(5);
    assertThat(iterator.next()).isEqualTo(-1);

    list.remove(9);
    assertModified(iterator::next);
    list.addAll(numbers(1000));
    Iterator<Integer> beforeClear = list.iterator();
    list.clear();
    assertModified(beforeClear::next);
  }

  @Test
  void iteratorsFailOnceTheCollectionIsRemoved() {
    var set = new ScalableHashSet<>(numbers(1000));
    var list = new ScalableList<>(5, 10, numbers(1000));
    var deque = new ScalableDeque<>(numbers(1000));
    for (Collection<Integer> collection : List.of(set, list, deque)) {
      Iterator<Integer> iterator = collection.iterator();
      managers.removeObject(collection);

      assertNotFound(iterator::next);
    }
  }

  @Test
  void hashesNeverChange() {
    assertThat(StableHash.of(Colour.RED)).isEqualTo(StableHash.of("RED"));
    assertThat(List.of(StableHash.of("RED"), StableHash.of(1), StableHash.of(1L << 32)))
        .containsExactly(5260787806612796571L, 3119036373970289394L, 7786824861541235871L);
  }

  private static List<Integer> numbers(int count) {
    return IntStream.range(0, count).boxed().toList();
  }

  private static void assertNotFound(ThrowingCallable call) {
    assertThatThrownBy(call).isInstanceOf(ObjectNotFoundException.class);
  }

  private static void assertModified(ThrowingCallable call) {
    assertThatThrownBy(call).isInstanceOf(ConcurrentModificationException.class);
  }
}
