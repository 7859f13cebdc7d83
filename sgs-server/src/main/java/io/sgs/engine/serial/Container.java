package io.sgs.engine.serial;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The JDK collections that the fast form stores as a count and their contents. Classes match
 * exactly, as a subclass may have state or behaviour of its own.
 */
@SuppressWarnings("JdkObsolete")
enum Container {
  ARRAY_LIST(32),
  LINKED_LIST(33),
  ARRAY_DEQUE(34),
  HASH_SET(35),
  LINKED_HASH_SET(36),
  TREE_SET(37),
  ENUM_SET(38),
  HASH_MAP(39),
  LINKED_HASH_MAP(40),
  ACCESS_ORDERED_MAP(41),
  TREE_MAP(42),
  ENUM_MAP(43),
  CONCURRENT_HASH_MAP(44),
  LIST_OF(45),
  /**
   * The result of {@code Stream.toList}, which has the same class as {@code List.of} gives but
   * allows nulls.
   */
  STREAMED_LIST(46),
  SET_OF(47),
  MAP_OF(48);

  private static final float LOAD_FACTOR = 0.75f;
  private static final int DEFAULT_CAPACITY = 16;
  private static final @Nullable Container[] BY_TAG = new Container[Tag.CLASS_BASE];
  private static final Map<Class<?>, Container> BY_TYPE = new HashMap<>();

  static {
    for (Container container : values()) {
      BY_TAG[container.tag] = container;
    }
    BY_TYPE.put(ArrayList.class, ARRAY_LIST);
    BY_TYPE.put(LinkedList.class, LINKED_LIST);
    BY_TYPE.put(ArrayDeque.class, ARRAY_DEQUE);
    BY_TYPE.put(HashSet.class, HASH_SET);
    BY_TYPE.put(LinkedHashSet.class, LINKED_HASH_SET);
    BY_TYPE.put(TreeSet.class, TREE_SET);
    BY_TYPE.put(HashMap.class, HASH_MAP);
    BY_TYPE.put(LinkedHashMap.class, LINKED_HASH_MAP);
    BY_TYPE.put(TreeMap.class, TREE_MAP);
    BY_TYPE.put(EnumMap.class, ENUM_MAP);
    BY_TYPE.put(ConcurrentHashMap.class, CONCURRENT_HASH_MAP);
    BY_TYPE.put(List.of().getClass(), LIST_OF);
    BY_TYPE.put(List.of(1).getClass(), LIST_OF);
    BY_TYPE.put(Set.of().getClass(), SET_OF);
    BY_TYPE.put(Set.of(1).getClass(), SET_OF);
    BY_TYPE.put(Map.of().getClass(), MAP_OF);
    BY_TYPE.put(Map.of(1, 1).getClass(), MAP_OF);
  }

  final int tag;

  Container(int tag) {
    this.tag = tag;
  }

  static @Nullable Container of(Class<?> type) {
    // Only the JDK can extend EnumSet.
    return EnumSet.class.isAssignableFrom(type) ? ENUM_SET : BY_TYPE.get(type);
  }

  static @Nullable Container withTag(int tag) {
    return BY_TAG[tag];
  }

  boolean isMap() {
    return (tag >= HASH_MAP.tag && tag <= CONCURRENT_HASH_MAP.tag) || this == MAP_OF;
  }

  /** Returns the public class or interface that an instance has. */
  Class<?> type() {
    return switch (this) {
      case ENUM_SET -> EnumSet.class;
      case ENUM_MAP -> EnumMap.class;
      case LIST_OF, STREAMED_LIST -> List.class;
      case SET_OF -> Set.class;
      case MAP_OF -> Map.class;
      default -> create(0, null).getClass();
    };
  }

  /** Whether an instance is built from its contents, which therefore cannot point back to it. */
  boolean isImmutable() {
    return tag >= LIST_OF.tag;
  }

  /** Whether the id of an enum class is stored before the count. */
  boolean hasEnumType() {
    return this == ENUM_SET || this == ENUM_MAP;
  }

  /** Whether refilling an instance is sure to keep every element, in order. */
  boolean isSequence() {
    return tag <= ARRAY_DEQUE.tag || this == LIST_OF || this == STREAMED_LIST;
  }

  /**
   * Tells apart the kinds that share a class. Returns null if the instance cannot be rebuilt
   * exactly.
   */
  @SuppressWarnings("ReferenceEquality")
  @Nullable Container refine(Object instance) {
    return switch (this) {
      case TREE_SET -> {
        var set = (TreeSet<?>) instance;
        yield set.comparator() == null && areBuiltIn(set) ? this : null;
      }
      case TREE_MAP -> {
        var map = (TreeMap<?, ?>) instance;
        yield map.comparator() == null && areBuiltIn(map.keySet()) ? this : null;
      }
      case LINKED_HASH_MAP -> {
        var map = (LinkedHashMap<?, ?>) instance;
        yield areBuiltIn(map.keySet()) ? orderOf(map) : null;
      }
      case LIST_OF -> {
        var list = (List<?>) instance;
        yield hasNull(list) || List.copyOf(list) != list ? STREAMED_LIST : this;
      }
      default -> this;
    };
  }

  /** Returns the class of an EnumSet's or EnumMap's keys, or null if there is no key to ask. */
  static @Nullable Class<?> enumType(Object instance) {
    Set<?> keys;
    if (instance instanceof EnumSet<?> set) {
      keys = set.isEmpty() ? EnumSet.complementOf(set) : set;
    } else {
      keys = ((Map<?, ?>) instance).keySet();
    }
    return keys.isEmpty() ? null : ((Enum<?>) keys.iterator().next()).getDeclaringClass();
  }

  /** Creates a mutable collection, with room for {@code count} entries. */
  @SuppressWarnings({"unchecked", "rawtypes"})
  Object create(int count, @Nullable Class enumType) {
    // The capacity is what adding the entries one by one would give, so that iteration order
    // usually survives.
    int capacity = Math.max(DEFAULT_CAPACITY, (int) ((4L * count + 2) / 3));
    return switch (this) {
      case ARRAY_LIST -> new ArrayList<>(count);
      case LINKED_LIST -> new LinkedList<>();
      case ARRAY_DEQUE -> new ArrayDeque<>(count);
      case HASH_SET -> new HashSet<>(capacity);
      case LINKED_HASH_SET -> new LinkedHashSet<>(capacity);
      case TREE_SET -> new TreeSet<>();
      case ENUM_SET -> EnumSet.noneOf(requireNonNull(enumType));
      case HASH_MAP -> new HashMap<>(capacity);
      case LINKED_HASH_MAP -> new LinkedHashMap<>(capacity);
      case ACCESS_ORDERED_MAP -> new LinkedHashMap<>(capacity, LOAD_FACTOR, true);
      case TREE_MAP -> new TreeMap<>();
      case ENUM_MAP -> new EnumMap(requireNonNull(enumType));
      case CONCURRENT_HASH_MAP -> new ConcurrentHashMap<>(count);
      case LIST_OF, STREAMED_LIST, SET_OF, MAP_OF -> throw new IllegalStateException(name());
    };
  }

  /** Adds to a mutable collection. Only a map uses the value. */
  @SuppressWarnings("unchecked")
  void add(Object instance, @Nullable Object key, @Nullable Object value) {
    if (isMap()) {
      ((Map<@Nullable Object, @Nullable Object>) instance).put(key, value);
    } else {
      ((Collection<@Nullable Object>) instance).add(key);
    }
  }

  /** Builds an immutable collection. A map's keys and values alternate in {@code contents}. */
  Object build(@Nullable Object[] contents) {
    return switch (this) {
      case LIST_OF -> List.of(contents);
      case STREAMED_LIST -> Arrays.stream(contents).toList();
      case SET_OF -> Set.of(contents);
      case MAP_OF -> {
        var entries = new Map.Entry<?, ?>[contents.length / 2];
        Arrays.setAll(entries, i -> Map.entry(contents[2 * i], contents[2 * i + 1]));
        yield Map.ofEntries(entries);
      }
      default -> throw new IllegalStateException(name());
    };
  }

  /** Whether comparing and hashing these keys is sure to run none of the game's code. */
  private static boolean areBuiltIn(Set<?> keys) {
    for (Object key : keys) {
      if (key != null
          && !(key instanceof String)
          && !(key instanceof Enum)
          && !(key instanceof ObjectReference)
          && Leaf.of(key.getClass()) == null) {
        return false;
      }
    }
    return true;
  }

  private static boolean hasNull(List<?> list) {
    for (Object element : list) {
      if (element == null) {
        return true;
      }
    }
    return false;
  }

  /**
   * Finds whether a map is in insertion or access order. That is private, and shows only in how the
   * map reacts to use, so a clone is tried out.
   */
  @SuppressWarnings({"unchecked", "NonApiType"})
  private static Container orderOf(LinkedHashMap<?, ?> map) {
    var probe = (Map<Boolean, Boolean>) map.clone();
    probe.clear();
    probe.put(false, false);
    probe.put(true, false);
    probe.put(false, true);
    return probe.keySet().iterator().next() ? ACCESS_ORDERED_MAP : LINKED_HASH_MAP;
  }
}
