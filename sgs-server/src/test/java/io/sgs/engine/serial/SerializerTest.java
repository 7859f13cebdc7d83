package io.sgs.engine.serial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sgs.app.ManagedObject;
import io.sgs.app.ManagedReference;
import io.sgs.app.ObjectIOException;
import io.sgs.app.ResourceUnavailableException;
import io.sgs.app.TransactionConflictException;
import io.sgs.app.TransactionNotActiveException;
import java.io.Externalizable;
import java.io.IOException;
import java.io.ObjectInput;
import java.io.ObjectInputStream;
import java.io.ObjectOutput;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The rules for managed objects. Those that take {@code fast} hold in both forms. */
class SerializerTest {
  private static final int MAX_BYTES = 1 << 20;

  static class Creature {
    int unserialized = 3;
  }

  static class Player extends Creature implements ManagedObject, Serializable {
    final List<Object> inventory = new ArrayList<>();
    final Locale forcesJavaIo;
    transient Object cache = "initialized";
    Object held;

    Player(boolean fast, Object held) {
      forcesJavaIo = fast ? null : Locale.ROOT;
      this.held = held;
    }

    class Inner implements Serializable {
      Player outer() {
        return Player.this;
      }
    }
  }

  static final class Item implements Serializable {
    Object owner;

    Item(Object owner) {
      this.owner = owner;
    }
  }

  /** Follows its reference from a hook. */
  static final class Follower implements Serializable {
    final ManagedReference<Object> reference;
    final boolean whenWritten;
    transient Object found;

    Follower(ManagedReference<Object> reference, boolean whenWritten) {
      this.reference = reference;
      this.whenWritten = whenWritten;
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
      found = whenWritten ? reference.get() : found;
      out.defaultWriteObject();
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      found = reference.get();
    }
  }

  record Checked(ManagedReference<Object> reference) implements Serializable {
    Checked {
      reference.get();
    }
  }

  record Copying(List<Object> first, List<Object> second) implements Serializable {
    Copying {
      first = new ArrayList<>(first);
    }
  }

  static final class Resolving extends Player {
    Resolving() {
      super(true, null);
    }

    Object readResolve() {
      return "resolved";
    }
  }

  static final class Replacing implements Serializable {
    Object writeReplace() {
      return "replaced";
    }
  }

  static final class Careless implements Serializable {
    transient Object value;
    transient Exception swallowed;

    private void writeObject(ObjectOutputStream out) {
      try {
        out.writeObject(value);
      } catch (IOException | RuntimeException e) {
        swallowed = e;
      }
    }
  }

  static final class External implements Externalizable {
    int value;

    public External() {}

    @Override
    public void writeExternal(ObjectOutput out) throws IOException {
      out.writeInt(value);
    }

    @Override
    public void readExternal(ObjectInput in) throws IOException {
      value = in.readInt() + 1;
    }
  }

  static class Demanding {
    Demanding(int required) {}
  }

  static final class Unloadable extends Demanding implements Serializable {
    Unloadable() {
      super(1);
    }
  }

  static final class NamedList extends ArrayList<Object> {
    String name;
  }

  static final class Friend implements Serializable {
    final int id;
    final Set<Friend> friends = new HashSet<>();

    Friend(int id) {
      this.id = id;
    }

    @Override
    public boolean equals(Object object) {
      return object instanceof Friend other && id == other.id;
    }

    @Override
    public int hashCode() {
      return id;
    }
  }

  private final ClassLoader loader = getClass().getClassLoader();
  private final Serializer serializer = new Serializer(new MemoryCatalog(), loader, MAX_BYTES);
  private final MapSource source = new MapSource();

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void copyIsFreshAndPointsBackToItself(boolean fast) {
    var player = new Player(fast, null);
    player.held = player.new Inner();
    player.unserialized = 9;
    player.cache = new Player(true, new Object());
    assertThat(serializer.write(player, source)[0] == Serializer.FAST_FORM).isEqualTo(fast);

    Player copy = copy(player);
    assertThat(copy.cache).isNull();
    assertThat(copy.unserialized).isEqualTo(3);
    assertThat(((Player.Inner) copy.held).outer()).isSameAs(copy);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void referencesAreKeysBoundToTheReadingSource(boolean fast) {
    source.objects.put(7L, () -> "seven");
    var stale = new ObjectReference<>(7, new MapSource());
    var set = (Set<?>) copy(new Player(fast, new HashSet<>(Set.of(stale)))).held;

    assertThat(set.contains(stale)).isTrue();
    var reference = (ManagedReference<?>) set.iterator().next();
    assertThat(reference.getForUpdate()).isEqualTo("seven");
    assertThat(reference.getId()).isEqualTo(7);
    assertThat(reference.hashCode()).isEqualTo(7);
    assertThat(copy(stale).get()).isEqualTo("seven");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void directPointerIsRefusedWithItsPath(boolean fast) {
    var player = new Player(fast, null);
    player.inventory.addAll(List.of(1, 2, new Item(player), new Item(new Player(true, null))));
    assertRefused(player, "Player.inventory[3].owner points directly", "ManagedReference");
    assertRefused(new Item(player.new Inner()), "Item.owner.this$0", "static nested class");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void unserializableContentIsRefusedWithItsPath(boolean fast) {
    Object held = new HashMap<>(Map.of("sword", new Object[] {new Item(Optional.empty())}));
    assertRefused(
        new Player(fast, held),
        "Player.held[\"sword\"][0].owner is a java.util.Optional",
        "transient");
    assertRefused(
        new Player(fast, Map.of("forged\nline", new Object())), "Player.held.values()[0] is a");
    assertRefused(new Player(fast, new Unloadable()), "Player.held is a", "no arguments");
  }

  @Test
  void hookCannotSwallowAFailure() {
    var careless = new Careless();
    careless.value = new Item(new Object());
    assertRefused(careless, "Careless.value.owner is a java.lang.Object");
    assertThat(careless.swallowed).isNotNull();
    careless.value = new byte[2 * MAX_BYTES];
    assertRefused(careless, "sgs.data.object.size.max");
  }

  @Test
  void onlyPlainClassesMaySubstitute() {
    assertRefused(new Resolving(), "readResolve");
    assertThat(copy(new Item(new Replacing())).owner).isEqualTo("replaced");
  }

  @Test
  void whatOnlyJavaIoUnderstandsStillWorks() {
    int captured = source.objects.size() + 4;
    Supplier<Integer> lambda = (Supplier<Integer> & Serializable) () -> captured;
    assertThat(copy(lambda).get()).isEqualTo(4);

    assertThat(copy(new External()).value).isEqualTo(1);

    var list = new NamedList();
    list.name = "bag";
    assertThat(copy(list).name).isEqualTo("bag");
    assertThat(copy(new TreeSet<>(String.CASE_INSENSITIVE_ORDER)).comparator())
        .isSameAs(String.CASE_INSENSITIVE_ORDER);

    var handler = (InvocationHandler & Serializable) (proxy, method, arguments) -> "proxied";
    Object proxy = Proxy.newProxyInstance(loader, new Class<?>[] {Supplier.class}, handler);
    assertThat(((Supplier<?>) copy(proxy)).get()).isEqualTo("proxied");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void randomGoesOnWhereItLeftOff(boolean fast) {
    var random = new Random(5);
    // Gaussians come in pairs, so every other copy has one in hand.
    for (int i = 0; i < 4; i++) {
      byte[] bytes = serializer.write(new Player(fast, List.of(random, random)), source);
      assertThat(bytes[0] == Serializer.FAST_FORM).isEqualTo(fast);
      var loaded = serializer.read(bytes, source);
      assertThat(serializer.writeIfChanged(loaded.root(), loaded.baseline(), source)).isNull();
      var copies = (List<?>) ((Player) loaded.root()).held;
      assertThat(((Random) copies.get(0)).nextGaussian()).isEqualTo(random.nextGaussian());
      assertThat(serializer.writeIfChanged(loaded.root(), loaded.baseline(), source)).isNotNull();
      assertThat(((Random) copies.get(1)).nextLong()).isEqualTo(random.nextLong());
    }
  }

  @Test
  void threadsShareOneSerializer() {
    IntStream.range(0, 64)
        .parallel()
        .forEach(
            seed -> {
              var own = new MapSource();
              var graph = Graphs.make(seed, seed % 2 == 0).right;
              var loaded = serializer.read(serializer.write(graph, own), own);
              assertThat((List<?>) loaded.root()).hasSameSizeAs((List<?>) graph);
              assertThat(serializer.writeIfChanged(loaded.root(), loaded.baseline(), own)).isNull();
            });
  }

  @Test
  void builtInValuesCanBeRoots() {
    for (Object root : List.of("text", 5L, TimeUnit.DAYS, List.of(List.of(1)), new Item[0])) {
      assertThat(copy(root)).isEqualTo(root);
    }
  }

  @Test
  void cycleThroughHashKeysSurvivesTheFastForm() {
    var ann = new Friend(1);
    var bob = new Friend(2);
    ann.friends.add(bob);
    bob.friends.add(ann);
    Friend copy = copy(ann);
    assertThat(copy.friends.iterator().next().friends.contains(copy)).isTrue();
  }

  @Test
  void cycleThroughARecordIsLeftToJavaIo() {
    var item = new Item(null);
    item.owner = new Graphs.Pair(item, 1, null);
    assertThat(serializer.write(item, source)[0]).isEqualTo(Serializer.FAST_FORM);
    assertThat(serializer.write(item.owner, source)[0]).isEqualTo(Serializer.JAVA_IO_FORM);
  }

  @Test
  void readObjectMayLoadOtherObjects() {
    byte[] other = serializer.write(new Player(false, "other"), source);
    source.objects.put(1L, () -> serializer.read(other, source).root());
    Follower copy = copy(new Follower(new ObjectReference<>(1, source), false));
    assertThat(((Player) copy.found).held).isEqualTo("other");
  }

  @Test
  void writeObjectMayNot() {
    var follower = new Follower(new ObjectReference<>(1, source), true);
    assertThatThrownBy(() -> serializer.write(follower, source))
        .isInstanceOf(TransactionNotActiveException.class);
    assertThat(source.serializing).isFalse();
  }

  @Test
  void onlyTheTransactionsOwnFailuresPassThrough() {
    source.objects.put(1L, () -> "there");
    var reference = new ObjectReference<>(1, source);
    var conflict = new TransactionConflictException("conflict");
    var bug = new IllegalStateException("bug");
    var checked = new Checked(reference);
    for (Object root :
        List.of(new Follower(reference, false), checked, new Player(false, checked))) {
      byte[] bytes = serializer.write(root, source);
      source.objects.put(
          1L,
          () -> {
            throw conflict;
          });
      assertThatThrownBy(() -> serializer.read(bytes, source)).isSameAs(conflict);
      source.objects.put(
          1L,
          () -> {
            throw bug;
          });
      assertThatThrownBy(() -> serializer.read(bytes, source))
          .isInstanceOf(ObjectIOException.class)
          .hasRootCause(bug);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void catalogFailuresPassThrough(boolean fast) {
    var unavailable = new ResourceUnavailableException("no store");
    var catalog =
        new ClassCatalog() {
          @Override
          public int idOf(byte[] description) {
            throw unavailable;
          }

          @Override
          public byte[] description(int id) {
            throw unavailable;
          }
        };
    var failing = new Serializer(catalog, loader, MAX_BYTES);
    var player = new Player(fast, null);
    assertThatThrownBy(() -> failing.write(player, source)).isSameAs(unavailable);
    byte[] bytes = serializer.write(player, source);
    assertThatThrownBy(() -> failing.read(bytes, source)).isSameAs(unavailable);
  }

  @Test
  void ordinaryObjectIsItsOwnBaseline() {
    var skills = new HashMap<String, Integer>();
    for (int i = 0; i < 100; i++) {
      skills.put("skill " + i, i);
      byte[] bytes = serializer.write(new Player(true, skills), source);
      assertThat(serializer.read(bytes, source).baseline()).isSameAs(bytes);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void readingNeverRewritesWhatComesBackDifferently(boolean fast) {
    var byIdentity = new HashSet<Object>();
    var shrunk = new HashSet<Object>(1024);
    for (int i = 0; i < 20; i++) {
      byIdentity.add(new Item(i));
      shrunk.add(i * 37);
    }
    var copying = new Copying(new ArrayList<>(), new ArrayList<>());
    copying.first().add(copying.second());
    for (Object held : List.of(byIdentity, shrunk, copying)) {
      var loaded = serializer.read(serializer.write(new Player(fast, held), source), source);
      assertThat(serializer.writeIfChanged(loaded.root(), loaded.baseline(), source)).isNull();
    }
  }

  @Test
  void recordThatCopiesASharedArgumentIsNotRewritten() {
    var copying = new Copying(List.of(), List.of());
    var loaded =
        serializer.read(serializer.write(List.of(copying, copying.first()), source), source);
    assertThat(serializer.writeIfChanged(loaded.root(), loaded.baseline(), source)).isNull();
  }

  @Test
  void classThatKeepsMissingTheFastFormSkipsItForAWhile() {
    var plain = new Player(true, null);
    var storedFast = serializer.read(serializer.write(plain, source), source);
    for (int i = 0; i < 8; i++) {
      serializer.write(new Player(false, null), source);
    }
    byte[] slow = serializer.write(plain, source);
    assertThat(slow[0]).isEqualTo(Serializer.JAVA_IO_FORM);
    assertThat(serializer.writeIfChanged(storedFast.root(), storedFast.baseline(), source))
        .isNull();

    var storedSlow = serializer.read(slow, source);
    for (int i = 0; i < 64; i++) {
      serializer.write(plain, source);
    }
    assertThat(serializer.writeIfChanged(storedSlow.root(), storedSlow.baseline(), source))
        .isNull();
    ((Player) storedSlow.root()).held = "changed";
    assertThat(serializer.writeIfChanged(storedSlow.root(), storedSlow.baseline(), source)[0])
        .isEqualTo(Serializer.FAST_FORM);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void sizeLimitIsExactAndSparesReading(boolean fast) {
    var catalog = new MemoryCatalog();
    var player = new Player(fast, new byte[200_000]);
    byte[] bytes = new Serializer(catalog, loader, MAX_BYTES).write(player, source);
    assertThat(new Serializer(catalog, loader, bytes.length).write(player, source))
        .isEqualTo(bytes);

    var strict = new Serializer(catalog, loader, bytes.length - 1);
    assertFails(() -> strict.write(player, source), "sgs.data.object.size.max");
    assertThat(strict.read(bytes, source).root()).isInstanceOf(Player.class);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void deepestGraphLoadsOnAWorkersStack(boolean fast) throws Exception {
    List<UnaryOperator<Object>> links =
        List.of(Item::new, next -> new HashMap<>(Collections.singletonMap(null, next)));
    onStackOf(
        4 << 20,
        () -> {
          for (UnaryOperator<Object> link : links) {
            var deepest = new Player(fast, chain(link, Serializer.MAX_DEPTH - 1));
            assertThat(copy(deepest).held).isNotNull();
            assertRefused(new Player(fast, chain(link, Serializer.MAX_DEPTH + 40)), "1000 levels");
          }
        });
  }

  @Test
  void overflowOfASmallStackIsReported() throws Exception {
    Object root = new Player(false, chain(Item::new, 100_000));
    // Classes initialize here, where there is room.
    assertThat(copy(new Player(false, new Item(null))).held).isNotNull();
    onStackOf(200 << 10, () -> assertRefused(root, "nested too deeply"));
  }

  @Test
  void unknownFormsAndClassesAreReported() {
    assertFails(() -> serializer.read(new byte[] {0x3f}, source), "unknown form 63");
    assertFails(() -> serializer.read(new byte[] {2, 70}, source), "no class description 6");
    assertFails(() -> serializer.read(new byte[] {2, 22, -1, -1, -1, -1, 7}, source), "too soon");
  }

  private static Object chain(UnaryOperator<Object> link, int length) {
    Object chain = null;
    for (int i = 0; i < length; i++) {
      chain = link.apply(chain);
    }
    return chain;
  }

  private static void onStackOf(int bytes, Runnable test) throws Exception {
    var task = new FutureTask<>(test, null);
    new Thread(null, task, "sized stack", bytes).start();
    task.get();
  }

  @SuppressWarnings("unchecked")
  private <T> T copy(T root) {
    return (T) serializer.read(serializer.write(root, source), source).root();
  }

  private void assertRefused(Object root, String... phrases) {
    assertFails(() -> serializer.write(root, source), phrases);
  }

  private static void assertFails(ThrowingCallable call, String... phrases) {
    assertThatThrownBy(call)
        .isInstanceOfSatisfying(ObjectIOException.class, e -> assertThat(e.shouldRetry()).isFalse())
        .hasMessageContainingAll(phrases);
  }
}
