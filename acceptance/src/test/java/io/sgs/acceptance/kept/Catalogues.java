package io.sgs.acceptance.kept;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import io.sgs.app.AppContext;
import io.sgs.app.DataManager;
import io.sgs.app.ManagedObject;
import io.sgs.app.ManagedReference;
import io.sgs.app.util.ManagedSerializable;
import io.sgs.app.util.ScalableDeque;
import io.sgs.app.util.ScalableHashMap;
import io.sgs.app.util.ScalableHashSet;
import io.sgs.app.util.ScalableList;
import io.sgs.app.util.ScalableSortedMap;
import java.io.Serializable;
import java.util.Collection;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.IntStream;

/** Each scalable collection, large enough to have split, with views and half-used iterators. */
final class Catalogues implements ManagedObject, Serializable {
  private static final List<Integer> NUMBERS = IntStream.range(0, 300).boxed().toList();

  private final ManagedReference<ScalableHashMap<Object, Object>> map;
  private final ManagedReference<ScalableHashSet<Integer>> set;
  private final ManagedReference<ScalableDeque<Integer>> deque;
  private final ManagedReference<ScalableList<Integer>> list;
  private final ManagedReference<ScalableSortedMap<Integer, String>> sorted;
  private final Collection<Object> keys;
  private final Collection<Object> values;
  private final Collection<Map.Entry<Object, Object>> entries;
  private final SortedMap<Integer, String> range;
  private final Set<Integer> risingKeys;
  private final Map.Entry<Integer, String> entry;
  private final Iterator<Map.Entry<Integer, String>> inEntries;
  private final Iterator<String> inValues;
  private final Iterator<Integer> inSet;
  private final Iterator<Integer> inDeque;
  private final Iterator<Integer> inList;
  private final Iterator<Integer> inSorted;
  private final int takenFromSet;

  Catalogues() {
    DataManager data = AppContext.getDataManager();
    map = data.createReference(new ScalableHashMap<>());
    set = data.createReference(new ScalableHashSet<>(NUMBERS));
    deque = data.createReference(new ScalableDeque<>(NUMBERS));
    list = data.createReference(new ScalableList<>(5, 10, NUMBERS));
    sorted = data.createReference(new ScalableSortedMap<>(Comparator.reverseOrder()));
    for (int number : NUMBERS) {
      map.get().put("lot " + number, number);
      sorted.get().put(number, "lot " + number);
    }
    map.get().put(null, null);
    map.get().put(Exhibits.Era.IRON, new ManagedSerializable<>("managed"));
    map.get().put(new Exhibits.Label("urn", -800), "plain");
    keys = map.get().keySet();
    values = map.get().values();
    entries = map.get().entrySet();
    range = sorted.get().subMap(20, 17);
    risingKeys = sorted.get().tailMap(2, true).descendingKeySet();
    inEntries = range.entrySet().iterator();
    inValues = range.values().iterator();
    entry = inEntries.next();
    inSet = set.get().iterator();
    inDeque = deque.get().iterator();
    inList = list.get().iterator();
    inSorted = sorted.get().keySet().iterator();
    takenFromSet = inSet.next();
    List.of(inDeque, inList, inSorted).forEach(Iterator::next);
  }

  /** Looks every entry up, since a changed hash would lose entries that iterating still finds. */
  void check() {
    for (int number : NUMBERS) {
      assertThat(map.get().get("lot " + number)).isEqualTo(number);
      assertThat(set.get().contains(number)).isTrue();
      assertThat(deque.get().contains(number)).isTrue();
      assertThat(list.get().get(number)).isEqualTo(number);
      assertThat(sorted.get().get(number)).isEqualTo("lot " + number);
    }
    assertThat(map.get().containsKey(null)).isTrue();
    assertThat(map.get().get(Exhibits.Era.IRON)).isEqualTo(new ManagedSerializable<>("managed"));
    assertThat(map.get().get(new Exhibits.Label("urn", -800))).isEqualTo("plain");
    assertThat(List.of(keys.size(), values.size(), entries.size())).containsOnly(303);
    assertThat(range.keySet()).containsExactly(20, 19, 18);
    assertThat(risingKeys).containsExactly(0, 1, 2);
    assertThat(List.of(entry, inEntries.next()))
        .isEqualTo(List.of(Map.entry(20, "lot 20"), Map.entry(19, "lot 19")));
    assertThat(inValues.next()).isEqualTo("lot 20");
    assertThat(Lists.newArrayList(inSet))
        .hasSize(299)
        .doesNotHaveDuplicates()
        .doesNotContain(takenFromSet);
    assertThat(Lists.newArrayList(inDeque)).isEqualTo(NUMBERS.subList(1, 300));
    assertThat(Lists.newArrayList(inList)).isEqualTo(NUMBERS.subList(1, 300));
    assertThat(Lists.newArrayList(inSorted)).isEqualTo(Lists.reverse(NUMBERS.subList(0, 299)));
  }

  /** New objects must not take the ids of old ones. */
  void addTo() {
    for (int number = 300; number < 400; number++) {
      set.get().add(number);
      deque.get().addFirst(number);
      list.get().add(0, number);
      sorted.get().put(number, "new");
    }
  }

  void checkAdded() {
    List<Integer> all = IntStream.range(0, 400).boxed().toList();
    for (Collection<Integer> each :
        List.of(set.get(), deque.get(), list.get(), sorted.get().keySet())) {
      assertThat(each.stream().sorted().toList()).isEqualTo(all);
    }
  }
}
