package io.sgs.acceptance.kept;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.app.AppContext;
import io.sgs.app.DataManager;
import io.sgs.app.ManagedObject;
import io.sgs.app.ManagedReference;
import io.sgs.app.util.ManagedSerializable;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Date;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** A value of every tag of the fast form, and the same again in the java.io form. */
final class Exhibits {
  enum Era {
    BRONZE,
    IRON
  }

  record Label(String text, int year) implements Serializable {}

  static class Case implements ManagedObject, Serializable {
    final byte shelf;
    final long insured;
    final List<Object> values = values();
    final ArrayDeque<String> queue = new ArrayDeque<>(List.of("first", "last"));
    final Random random = new Random(7);
    final Object[] cycle = {this, values};
    ManagedReference<Case> next;

    Case(int shelf) {
      this.shelf = (byte) shelf;
      this.insured = -1_000_000_000_000L * shelf;
    }
  }

  /** Its hooks keep it out of the fast form. */
  static final class SealedCase extends Case {
    final LocalDate sealed = LocalDate.of(1922, 11, 4);
    transient String seal = "wax";

    SealedCase(int shelf) {
      super(shelf);
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.writeUTF(seal);
      out.defaultWriteObject();
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      seal = in.readUTF();
      in.defaultReadObject();
    }
  }

  private Exhibits() {}

  static void store() {
    DataManager data = AppContext.getDataManager();
    var fast = new Case(1);
    var slow = new SealedCase(2);
    fast.next = data.createReference(slow);
    slow.next = data.createReference(fast);
    data.setBinding("case", fast);
    data.setBinding("case ⛄", slow);
    data.setBinding("", new ManagedSerializable<>(data.getObjectId(fast)));
  }

  static void check() {
    DataManager data = AppContext.getDataManager();
    var fast = (Case) data.getBinding("case");
    var slow = (SealedCase) data.getBinding("case ⛄");
    check(fast, 1, slow);
    check(slow, 2, fast);
    assertThat(slow.sealed).isEqualTo("1922-11-04");
    assertThat(slow.seal).isEqualTo("wax");
    assertThat(data.nextBoundName("case")).isEqualTo("case ⛄");
    assertThat(data.getBinding("")).isEqualTo(new ManagedSerializable<>(data.getObjectId(fast)));
  }

  private static void check(Case stored, int shelf, Case next) {
    assertThat(stored.shelf).isEqualTo((byte) shelf);
    assertThat(stored.insured).isEqualTo(-1_000_000_000_000L * shelf);
    assertThat(stored.values).containsExactlyElementsOf(values());
    assertThat(classesOf(stored.values)).isEqualTo(classesOf(values()));
    assertThat(stored.queue).containsExactly("first", "last");
    assertThat(stored.random.nextLong()).isEqualTo(new Random(7).nextLong());
    assertThat(stored.cycle[0]).isSameAs(stored);
    assertThat(stored.cycle[1]).isSameAs(stored.values);
    assertThat(stored.next.get()).isSameAs(next);
  }

  private static List<Class<?>> classesOf(List<Object> values) {
    return values.stream().<Class<?>>map(value -> value == null ? null : value.getClass()).toList();
  }

  @SuppressWarnings({"JavaUtilDate", "JdkObsolete"}) // Games store them.
  private static List<Object> values() {
    var byAccess = new LinkedHashMap<String, Integer>(4, 1, true);
    byAccess.put("a", 1);
    return new ArrayList<>(
        Arrays.asList(
            null,
            "café",
            "⛄",
            true,
            (byte) -1,
            (short) -2,
            'c',
            -4,
            Long.MIN_VALUE,
            6.5f,
            -7.25,
            BigInteger.TEN.pow(30),
            new BigDecimal("-12.340"),
            new UUID(1, -2),
            Instant.ofEpochSecond(-3, 4),
            Duration.ofSeconds(5, 6),
            new Date(7),
            new boolean[] {true},
            new byte[] {-1},
            new short[] {-2},
            new char[] {'c'},
            new int[] {-4},
            new long[] {-5},
            new float[] {6.5f},
            new double[] {-7.25},
            new String[] {"a", null},
            Collections.emptyList(),
            Collections.emptySet(),
            Collections.emptyMap(),
            new LinkedList<>(List.of(1)),
            new HashSet<>(Set.of(2)),
            new LinkedHashSet<>(List.of(4, 3)),
            new TreeSet<>(Set.of(5, 6)),
            EnumSet.of(Era.IRON),
            new HashMap<>(Map.of("a", 1)),
            new LinkedHashMap<>(Map.of("b", 2)),
            byAccess,
            new TreeMap<>(Map.of("c", 3)),
            new EnumMap<>(Map.of(Era.BRONZE, 4)),
            new ConcurrentHashMap<>(Map.of("e", 5)),
            List.of(1, 2, 3),
            Stream.of(4, null).toList(),
            Set.of(5),
            Map.of(6, 7),
            Era.IRON,
            new Label("urn", -800)));
  }
}
