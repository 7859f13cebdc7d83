package io.sgs.engine.serial;

import java.io.Serializable;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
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
import java.util.function.Supplier;

/** Makes a random graph from a seed, with sharing and cycles. */
@SuppressWarnings({"JdkObsolete", "JavaUtilDate"})
final class Graphs {
  enum Team {
    RED,
    BLUE {
      @Override
      public String toString() {
        return "a constant with a body";
      }
    },
    GREEN
  }

  static class Base implements Serializable {
    boolean flag;
    byte tiny;
    short small;
    char letter;
    Object inherited;
  }

  static final class Node extends Base {
    int count;
    long total;
    float ratio;
    double precise;
    Object left;
    Object right;
    transient int scratch = 1;
  }

  record Pair(Object second, long number, Object first) implements Serializable {}

  record Key(String name, int rank) implements Serializable {}

  private final Random random;
  private final boolean fastOnly;
  private final List<Object> shareable = new ArrayList<>();
  private final Node root = new Node();
  private int budget;

  private Graphs(long seed, boolean fastOnly) {
    random = new Random(seed);
    this.fastOnly = fastOnly;
    budget = random.nextInt(5) == 0 ? 1500 : 40;
  }

  /** With {@code fastOnly}, holds only what the fast form is meant to understand. */
  static Node make(long seed, boolean fastOnly) {
    var graphs = new Graphs(seed, fastOnly);
    graphs.fill(graphs.root);
    var rest = new ArrayList<Object>();
    while (graphs.budget > 0) {
      rest.add(graphs.value());
    }
    graphs.root.right = rest;
    return graphs.root;
  }

  private Object value() {
    if (budget-- <= 0 || random.nextBoolean()) {
      return random.nextInt(4) == 0 ? shareable.get(random.nextInt(shareable.size())) : leaf();
    }
    return switch (random.nextInt(fastOnly ? 19 : 24)) {
      case 0 -> fill(new Node());
      case 1 -> share(new Pair(value(), number(), value()));
      case 2 -> {
        Object[] array = share(new Serializable[random.nextInt(4)]);
        Arrays.setAll(array, i -> value());
        yield array;
      }
      case 3 -> fill(share(new ArrayList<>()), this::value);
      case 4 -> fill(share(new LinkedList<>()), this::value);
      case 5 -> fill(share(new ArrayDeque<>()), this::key);
      case 6 -> fill(share(new HashSet<>(1 << random.nextInt(8))), this::key);
      case 7 -> fill(share(new LinkedHashSet<>()), this::key);
      case 8 -> fill(share(new TreeSet<>()), this::text);
      case 9 -> fillMap(new HashMap<>(1 << random.nextInt(8)), this::key);
      case 10 -> fillMap(new LinkedHashMap<>(4, 0.75f, random.nextBoolean()), this::text);
      case 11 -> fillMap(new TreeMap<>(), this::number);
      case 12 -> share(new ConcurrentHashMap<>(Map.of(text(), key())));
      case 13 -> share(random.nextBoolean() ? EnumSet.noneOf(Team.class) : EnumSet.of(team()));
      case 14 -> share(new EnumMap<>(Map.of(team(), key())));
      case 15 -> share(List.copyOf(fill(new ArrayList<>(), this::key)));
      case 16 -> share(fill(new ArrayList<>(), this::value).stream().toList());
      case 17 -> share(Set.copyOf(fill(new ArrayList<>(), this::key)));
      case 18 -> share(Map.of(text(), key(), number(), key()));
      case 19 -> fillMap(new TreeMap<>(Collections.reverseOrder()), this::text);
      case 20 -> fillMap(new LinkedHashMap<>(4, 0.75f, true), this::key);
      case 21 -> share(new EnumMap<>(Team.class));
      case 22 -> share(Collections.singletonList(key()));
      default -> random.nextBoolean() ? int[].class : Team.class;
    };
  }

  private Node fill(Node node) {
    share(node);
    node.flag = random.nextBoolean();
    node.tiny = (byte) number();
    node.small = (short) number();
    node.letter = (char) number();
    node.count = (int) number();
    node.total = number();
    node.ratio = Float.intBitsToFloat(random.nextInt());
    node.precise = Double.longBitsToDouble(number());
    node.inherited = value();
    node.left = value();
    node.right = value();
    return node;
  }

  private Collection<Object> fill(Collection<Object> collection, Supplier<Object> elements) {
    for (int left = size(); left > 0; left--) {
      collection.add(elements.get());
    }
    return collection;
  }

  private Object fillMap(Map<Object, Object> map, Supplier<Object> keys) {
    share(map);
    for (int left = size(); left > 0; left--) {
      map.put(keys.get(), value());
    }
    return map;
  }

  private Object key() {
    return switch (random.nextInt(5)) {
      case 0 -> text();
      case 1 -> number();
      case 2 -> team();
      case 3 -> new Key(text(), random.nextInt(3));
      default -> new ObjectReference<>(number() & Long.MAX_VALUE, new MapSource());
    };
  }

  private Object leaf() {
    return switch (random.nextInt(18)) {
      case 0 -> null;
      case 1 -> random.nextBoolean();
      case 2 -> (byte) number();
      case 3 -> (short) number();
      case 4 -> (char) number();
      case 5 -> (int) number();
      case 6 -> random.nextFloat();
      case 7 -> random.nextGaussian();
      case 8 -> BigInteger.valueOf(number()).pow(3);
      case 9 -> BigDecimal.valueOf(number(), random.nextInt(9) - 4);
      case 10 -> new UUID(number(), number());
      case 11 -> Instant.ofEpochMilli(number());
      case 12 -> Duration.ofNanos(number());
      case 13 -> share(new Date(number()));
      case 14 -> share(primitives());
      case 15 ->
          List.of(Collections.emptyList(), Collections.emptySet(), Collections.emptyMap())
              .get(random.nextInt(3));
      default -> key();
    };
  }

  private Object primitives() {
    List<Class<?>> types =
        List.of(
            boolean.class,
            byte.class,
            short.class,
            char.class,
            int.class,
            long.class,
            float.class,
            double.class);
    Class<?> type = types.get(random.nextInt(types.size()));
    Object array = Array.newInstance(type, size());
    for (int i = 0; i < Array.getLength(array); i++) {
      if (type == boolean.class) {
        Array.set(array, i, random.nextBoolean());
      } else if (type == char.class) {
        Array.set(array, i, (char) number());
      } else {
        Array.set(array, i, (byte) number());
      }
    }
    return array;
  }

  private String text() {
    int alphabet = random.nextInt(3) == 0 ? 0x10000 : 0x100;
    var text = new StringBuilder("k");
    random.ints(size(), 0, alphabet).forEach(c -> text.append((char) c));
    return share(text.toString());
  }

  private Team team() {
    return Team.values()[random.nextInt(3)];
  }

  private long number() {
    return random.nextLong() >> random.nextInt(64);
  }

  private int size() {
    return random.nextInt(random.nextInt(8) == 0 ? 30 : 4);
  }

  private <T> T share(T object) {
    shareable.add(object);
    return object;
  }
}
