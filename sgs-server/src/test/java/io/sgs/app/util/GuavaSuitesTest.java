package io.sgs.app.util;

import static com.google.common.collect.testing.features.CollectionFeature.ALLOWS_NULL_QUERIES;
import static com.google.common.collect.testing.features.CollectionFeature.KNOWN_ORDER;
import static com.google.common.collect.testing.features.CollectionFeature.SUPPORTS_ITERATOR_REMOVE;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.testing.ListTestSuiteBuilder;
import com.google.common.collect.testing.MapTestSuiteBuilder;
import com.google.common.collect.testing.NavigableMapTestSuiteBuilder;
import com.google.common.collect.testing.QueueTestSuiteBuilder;
import com.google.common.collect.testing.SetTestSuiteBuilder;
import com.google.common.collect.testing.TestStringListGenerator;
import com.google.common.collect.testing.TestStringMapGenerator;
import com.google.common.collect.testing.TestStringQueueGenerator;
import com.google.common.collect.testing.TestStringSetGenerator;
import com.google.common.collect.testing.TestStringSortedMapGenerator;
import com.google.common.collect.testing.features.CollectionFeature;
import com.google.common.collect.testing.features.CollectionSize;
import com.google.common.collect.testing.features.ListFeature;
import com.google.common.collect.testing.features.MapFeature;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import junit.framework.TestFailure;
import junit.framework.TestResult;
import junit.framework.TestSuite;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Guava's tests of the java.util contracts. Each suite counts as one test: there are thousands. */
@Tag("slow")
class GuavaSuitesTest {
  @RegisterExtension final MockManagers managers = new MockManagers();

  @Test
  void hashMapIsAMap() {
    run(
        MapTestSuiteBuilder.using(
                new TestStringMapGenerator() {
                  @Override
                  protected Map<String, String> create(Map.Entry<String, String>[] entries) {
                    return filled(new ScalableHashMap<>(), entries);
                  }
                })
            .named("ScalableHashMap")
            .withFeatures(
                CollectionSize.ANY,
                MapFeature.GENERAL_PURPOSE,
                MapFeature.ALLOWS_NULL_KEYS,
                MapFeature.ALLOWS_NULL_VALUES,
                MapFeature.ALLOWS_ANY_NULL_QUERIES,
                SUPPORTS_ITERATOR_REMOVE)
            .createTestSuite());
  }

  @Test
  void sortedMapIsANavigableMap() {
    run(
        NavigableMapTestSuiteBuilder.using(
                new TestStringSortedMapGenerator() {
                  @Override
                  protected SortedMap<String, String> create(Map.Entry<String, String>[] entries) {
                    return filled(new ScalableSortedMap<>(), entries);
                  }
                })
            .named("ScalableSortedMap")
            .withFeatures(
                CollectionSize.ANY,
                MapFeature.GENERAL_PURPOSE,
                MapFeature.ALLOWS_NULL_VALUES,
                KNOWN_ORDER,
                SUPPORTS_ITERATOR_REMOVE)
            .createTestSuite());
  }

  @Test
  void hashSetIsASet() {
    run(
        SetTestSuiteBuilder.using(
                new TestStringSetGenerator() {
                  @Override
                  protected Set<String> create(String[] elements) {
                    return new ScalableHashSet<>(Arrays.asList(elements));
                  }
                })
            .named("ScalableHashSet")
            .withFeatures(
                CollectionSize.ANY,
                CollectionFeature.GENERAL_PURPOSE,
                CollectionFeature.ALLOWS_NULL_VALUES)
            .createTestSuite());
  }

  @Test
  void dequeIsAQueue() {
    run(
        QueueTestSuiteBuilder.using(
                new TestStringQueueGenerator() {
                  @Override
                  protected Queue<String> create(String[] elements) {
                    return new ScalableDeque<>(Arrays.asList(elements));
                  }
                })
            .named("ScalableDeque")
            .withFeatures(CollectionSize.ANY, CollectionFeature.GENERAL_PURPOSE, KNOWN_ORDER)
            .createTestSuite());
  }

  @ParameterizedTest
  @ValueSource(ints = {1, ScalableList.DEFAULT_BUCKET_SIZE})
  void listIsAList(int bucketSize) {
    run(
        ListTestSuiteBuilder.using(
                new TestStringListGenerator() {
                  @Override
                  protected List<String> create(String[] elements) {
                    return new ScalableList<>(2, bucketSize, Arrays.asList(elements));
                  }
                })
            .named("ScalableList")
            .withFeatures(CollectionSize.ANY, ListFeature.GENERAL_PURPOSE, ALLOWS_NULL_QUERIES)
            .createTestSuite());
  }

  private static <M extends Map<String, String>> M filled(
      M map, Map.Entry<String, String>[] entries) {
    for (Map.Entry<String, String> entry : entries) {
      map.put(entry.getKey(), entry.getValue());
    }
    return map;
  }

  private static void run(TestSuite suite) {
    var result = new TestResult();
    suite.run(result);
    List<TestFailure> failures = Collections.list(result.errors());
    failures.addAll(Collections.list(result.failures()));
    if (!failures.isEmpty()) {
      throw new AssertionError(
          failures.size() + " failed, such as " + failures.subList(0, Math.min(5, failures.size())),
          failures.get(0).thrownException());
    }
    assertThat(result.runCount()).isGreaterThan(200);
  }
}
