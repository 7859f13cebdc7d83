package io.sgs.app.util;

import static io.sgs.engine.testing.Scripts.data;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sgs.app.TransactionNotActiveException;
import io.sgs.engine.testing.TestWorld;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class CopyingTest {
  private final TestWorld world = TestWorld.manual();

  @AfterEach
  void stop() {
    world.close();
  }

  @Test
  void aCopyThroughJavaIoNamesTheFixWhenItIsUsed() {
    world.run(
        () -> {
          var sorted = new ScalableSortedMap<String, Integer>();
          sorted.put("a", 1);
          var list = new ScalableList<String>();
          list.add("a");
          for (Object original :
              List.of(
                  new ScalableHashMap<>(Map.of("a", 1)),
                  new ScalableHashSet<>(List.of("a")),
                  new ScalableDeque<>(List.of("a")),
                  sorted,
                  list)) {
            Object copy = throughJavaIo(original);
            Collection<?> elements =
                copy instanceof Map<?, ?> map ? map.keySet() : (Collection<?>) copy;
            assertThatThrownBy(() -> elements.contains("a"))
                .isInstanceOf(TransactionNotActiveException.class)
                .hasMessageContainingAll("ObjectInputStream", "new ScalableHashMap<>(original)");
          }
        });
  }

  @Test
  void aConstructorsCopyIsIndependent() {
    world.run(
        () -> {
          var original = new ScalableHashMap<>(Map.of("a", new ArrayList<>(List.of(1))));
          data().setBinding("original", original);
          data().setBinding("copy", new ScalableHashMap<>(original));
        });
    world.run(
        () -> {
          map("copy").get("a").add(2);
          map("copy").put("b", List.of());
        });
    world.run(() -> assertThat(map("original")).isEqualTo(Map.of("a", List.of(1))));
  }

  @SuppressWarnings("unchecked") // The test knows what it stored.
  private static Map<String, List<Integer>> map(String name) {
    return (Map<String, List<Integer>>) data().getBinding(name);
  }

  private static Object throughJavaIo(Object original) throws IOException, ClassNotFoundException {
    var bytes = new ByteArrayOutputStream();
    try (var out = new ObjectOutputStream(bytes)) {
      out.writeObject(original);
    }
    return new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
  }
}
