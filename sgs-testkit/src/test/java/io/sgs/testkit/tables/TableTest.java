package io.sgs.testkit.tables;

import static io.sgs.testkit.tables.TableGame.all;
import static io.sgs.testkit.tables.TableGame.boot;
import static io.sgs.testkit.tables.TableGame.crashAndBoot;
import static io.sgs.testkit.tables.TableGame.refusalOf;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sgs.app.util.ManagedSerializable;
import io.sgs.records.Refusal;
import io.sgs.server.StartupException;
import io.sgs.tables.Query;
import io.sgs.tables.Table;
import io.sgs.testkit.TestServer;
import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class TableTest {
  record Item(long id, String owner, int price, @Nullable String serial) implements Serializable {}

  enum Rarity {
    RARE,
    COMMON {
      @Override
      public String toString() {
        return "usual";
      }
    }
  }

  record Sample(
      int id,
      boolean flag,
      long whole,
      double real,
      float small,
      Rarity rarity,
      UUID uuid,
      Instant at)
      implements Serializable {}

  /** Its size follows from its list each time that it loads. */
  record Bag(int id, int size, List<String> things, Map<String, Object> extras)
      implements Serializable {
    Bag {
      things = new ArrayList<>(things);
      size = things.size();
    }
  }

  private static final Table<Item> BARE = Table.of("items", Item.class, "id");
  private static final Table<Item> ITEMS = BARE.index("owner", "price").uniqueIndex("serial");
  private static final Table<Bag> BAGS = Table.of("bags", Bag.class, "id").index("size");
  private static final Query<Item> ANNS = ITEMS.by("owner", "price").equalTo("ann");

  @RegisterExtension
  final TestServer server = TestServer.of(TableGame.class).rerunningTransactions();

  @Test
  void everyKindOfValueSortsInItsOwnOrder() {
    Table<Sample> table =
        Table.of("samples", Sample.class, "id")
            .index("flag")
            .index("whole")
            .index("real")
            .index("small")
            .index("rarity")
            .index("uuid")
            .index("at");
    boot(server, table);
    List<Long> wholes = List.of(Long.MIN_VALUE, -256L, -1L, 0L, 255L, 256L, Long.MAX_VALUE);
    List<Double> reals =
        List.of(Double.NEGATIVE_INFINITY, -2.5, -1e-300, -0.0, 1e-300, 3.0, Double.NaN);
    List<Instant> times = new ArrayList<>(List.of(Instant.MIN, Instant.MAX));
    IntStream.range(-2, 3).forEach(n -> times.add(n + 3, Instant.EPOCH.plusMillis(700L * n)));
    var ascending = new ArrayList<Sample>();
    for (int i = 0; i < 7; i++) {
      var uuid = new UUID((long) (i / 2) << 62, (long) i << 63);
      Rarity rarity = i < 3 ? Rarity.COMMON : Rarity.RARE;
      ascending.add(
          new Sample(
              9 - i, i > 3, wholes.get(i), reals.get(i), i - 3.5f, rarity, uuid, times.get(i)));
    }
    server.run(() -> ascending.forEach(table::put));

    for (String component : List.of("whole", "real", "small", "uuid", "at")) {
      assertThat(all(server, table.by(component), 2)).as(component).isEqualTo(ascending);
    }
    Function<Query<Sample>, List<Integer>> ids =
        query -> all(server, query, 2).stream().map(Sample::id).toList();
    assertThat(ids.apply(table.by("flag"))).containsExactly(6, 7, 8, 9, 3, 4, 5);
    assertThat(ids.apply(table.by("rarity").atMost(Rarity.COMMON))).containsExactly(7, 8, 9);
    assertThat(ids.apply(table.by("real").equalTo(0))).containsExactly(6);
    assertThatIllegalArgumentException().isThrownBy(() -> table.by("small").equalTo(0.1));
    assertThatIllegalArgumentException().isThrownBy(() -> table.by("rarity").equalTo("RARE"));
  }

  @Test
  void aDuplicateIsRefusedButNullsAreNot() {
    boot(server, ITEMS);
    putItems(ITEMS, 3, id -> id == 0 ? "x" : null);

    assertThatThrownBy(() -> server.run(() -> ITEMS.put(new Item(1, "bob", 1, "x"))))
        .isInstanceOfSatisfying(Refusal.class, it -> assertThat(it.code()).isEqualTo("duplicate"))
        .hasMessageContaining("items", "serial");
    assertThat(all(server, ITEMS.by("serial").equalTo((Object) null), 1)).hasSize(2);
    assertThat(all(server, ITEMS.by("serial").equalTo((Object[]) null), 1)).hasSize(2);
    assertThat(all(server, ITEMS.by("serial").above(null), 1)).hasSize(1);
  }

  @Test
  void aSmallTableFillsAtBootAndKeepsTheDuplicatesThatItHad() {
    boot(server, BARE);
    putItems(BARE, 100, id -> "s" + id / 2);
    crashAndBoot(server, ITEMS);

    assertThat(all(server, ITEMS.by("serial").equalTo("s0"), 1))
        .extracting(Item::id)
        .containsExactly(0L, 1L);
    server.run(() -> ITEMS.put(new Item(1, "bob", 7, "s0")));
    assertThat(refusalOf(server, () -> ITEMS.put(new Item(2, "bob", 7, "s0"))))
        .isEqualTo("duplicate");
  }

  @Test
  void aLargeTableRefusesWhatNeedsTheIndexUntilItIsFilled() {
    boot(server, BARE);
    putItems(BARE, 350, id -> "s" + id);
    crashAndBoot(server, ITEMS);
    server.advance(Duration.ofMillis(1));
    crashAndBoot(server, ITEMS);

    assertThat(refusalOf(server, ANNS::first)).isEqualTo("index_filling");
    var copycat = new Item(-1, "ann", 0, "s349");
    assertThat(refusalOf(server, () -> ITEMS.put(copycat))).isEqualTo("index_filling");
    server.run(() -> ITEMS.put(new Item(0, "bob", 0, "s0")));
    server.run(() -> ITEMS.put(new Item(-2, "ann", 0, null)));
    server.advance(Duration.ofSeconds(6));
    assertThat(refusalOf(server, () -> ITEMS.put(copycat))).isEqualTo("duplicate");
    assertThat(all(server, ANNS, 100)).hasSize(350);
  }

  @Test
  void anUndeclaredIndexIsKeptForADayAndThenReclaimed() {
    boot(server, BARE);
    putItems(BARE, 150, id -> null);
    int withoutIndexes = server.objectCount();
    crashAndBoot(server, ITEMS);
    server.advance(Duration.ofSeconds(6));
    crashAndBoot(server, BARE);
    server.run(() -> BARE.put(new Item(0, "bob", 0, null)));
    server.advance(Duration.ofHours(23));

    crashAndBoot(server, ITEMS);
    assertThat(all(server, ANNS, 100)).hasSize(149);
    crashAndBoot(server, BARE);
    server.advance(Duration.ofHours(23));
    assertThat(server.objectCount()).isGreaterThan(withoutIndexes + 10);
    server.advance(Duration.ofHours(2));
    assertThat(server.objectCount()).isEqualTo(withoutIndexes);
  }

  @Test
  void aForeignOrMalformedCursorIsRefused() {
    boot(server, ITEMS);
    putItems(ITEMS, 5, id -> null);
    String cursor = requireNonNull(server.call(() -> ANNS.page(null, 2)).next());

    assertThat(cursor).matches("[\\w-]{1,40}");
    for (Query<Item> other :
        List.of(ANNS.descending(), ITEMS.by("id"), ITEMS.by("owner", "price").equalTo("bob"))) {
      assertThat(refusalOf(server, () -> other.page(cursor, 2))).isEqualTo("bad_cursor");
    }
    for (String malformed : List.of("", "?", "AAAA", "AAAAAAAA")) {
      assertThat(refusalOf(server, () -> ANNS.page(malformed, 2))).isEqualTo("bad_cursor");
    }
  }

  @Test
  void anAlteredCursorStaysWithinItsQuery() {
    boot(server, ITEMS);
    putItems(ITEMS, 20, id -> null);
    server.run(() -> ITEMS.put(new Item(99, "bob", 7, null)));
    var random = new Random(1);
    Query<Item> range = ANNS.atLeast(5).below(10);
    for (Query<Item> query : List.of(range, range.descending())) {
      String cursor = requireNonNull(server.call(() -> query.page(null, 2)).next());
      for (int i = 0; i < 100; i++) {
        byte[] bytes = Arrays.copyOf(Base64.getUrlDecoder().decode(cursor), random.nextInt(5, 30));
        bytes[random.nextInt(4, bytes.length)] = (byte) random.nextInt(20);
        String altered = Base64.getUrlEncoder().encodeToString(bytes);
        assertThat(server.call(() -> query.page(altered, 50)).rows())
            .allMatch(item -> item.id() >= 5 && item.id() < 10);
      }
    }
  }

  @Test
  void changingAListDoesNotChangeTheStoredRow() {
    boot(server, BAGS);
    server.run(
        () -> {
          int[] numbers = {1};
          var bag = new Bag(1, 0, List.of("a"), new HashMap<>(Map.of("numbers", numbers)));
          BAGS.put(bag);
          bag.things().add("after put");
          bag.extras().put("after put", 1);
          numbers[0] = 2;
        });
    server.run(() -> requireNonNull(BAGS.get(1)).things().add("after get"));
    server.run(() -> requireNonNull(BAGS.by("size").first()).things().add("after first"));
    server.run(() -> BAGS.by("id").page(null, 1).rows().get(0).extras().clear());

    Bag stored = all(server, BAGS.by("size").equalTo(1), 1).get(0);
    assertThat(stored.things()).containsExactly("a");
    assertThat(stored.extras()).containsOnlyKeys("numbers");
    assertThat(stored.extras().get("numbers")).isEqualTo(new int[] {1});
  }

  @Test
  void aRowThatCannotBeCopiedIsRejected() {
    boot(server, BAGS);
    var loop = new ArrayList<Object>();
    loop.add(loop);

    assertRejected(() -> putExtra(new Random(0)), "java.util.Random");
    assertRejected(() -> putExtra(new ManagedSerializable<>(1)), "ManagedReference");
    assertRejected(() -> putExtra(loop), "32 levels");
  }

  @Test
  void valuesAndSizesAreChecked() {
    boot(server, ITEMS);
    server.run(() -> ITEMS.put(new Item(1, "a".repeat(256), 0, null)));

    assertRejected(() -> ITEMS.put(new Item(1, "a".repeat(257), 0, null)), "limit of 256");
    assertRejected(() -> ITEMS.get("1"), "Item.id has the type long");
    assertRejected(() -> ITEMS.remove(1, 2), "one value for each");
    assertRejected(() -> ANNS.below(1.5), "Item.price has the type int");
    assertRejected(() -> ANNS.below(null), "null");
    assertRejected(() -> ANNS.equalTo(1).below(2), "no component left");
    assertRejected(() -> ANNS.page(null, 0), "1 to 1000");
    assertRejected(() -> ANNS.page(null, 1001), "1 to 1000");
    assertRejected(() -> ITEMS.by("owner"), "[owner, price]");
    assertThatIllegalStateException().isThrownBy(() -> ANNS.below(1).equalTo(0));
  }

  @Test
  void aKeyMayHaveSeveralComponentsButNoNull() {
    Table<Item> table = Table.of("pairs", Item.class, "owner", "serial");
    boot(server, table);
    var item = new Item(1, "a", 0, "bc");
    server.run(() -> List.of(item, new Item(2, "ab", 0, "c")).forEach(table::put));

    assertThat(all(server, table.by("owner", "serial").equalTo("a"), 5)).containsExactly(item);
    assertThat(all(server, table.by("owner", "serial").equalTo("a", "bc"), 5))
        .containsExactly(item);
    assertRejected(() -> table.put(new Item(1, "a", 0, null)), "null in its key");
  }

  @Test
  void aDeclarationThatCannotWorkSaysWhy() {
    boot(server);
    assertRejected(() -> Table.of("a/b", Item.class, "id"), "cannot name a table");
    assertRejected(() -> Table.of("items", Item.class), "1 to 4");
    assertRejected(() -> BARE.index("price", "price"), "different components");
    assertRejected(() -> BARE.index("cost"), "no component named 'cost'");
    assertRejected(() -> BAGS.index("things"), "cannot be indexed");
    assertRejected(() -> ITEMS.index("serial"), "already");
    assertRejected(() -> ITEMS.index("id"), "already");
    Table<Item> six = ITEMS.index("owner").index("price").index("id", "owner").index("id", "price");
    Table<Item> eight = six.index("owner", "id").index("price", "id");
    assertRejected(() -> eight.index("serial", "id"), "over 8 indexes");
  }

  @Test
  void aTableThatWasNotIncludedSaysSo() {
    boot(server, BARE);
    assertThatIllegalStateException()
        .isThrownBy(() -> server.run(() -> ITEMS.get(1)))
        .withMessageContaining("api.include");
  }

  @Test
  void aChangedKeyOrClassOrASharedNameFailsTheBoot() {
    boot(server, BARE);
    putItems(BARE, 1, id -> null);
    server.stop();

    assertBootFails("cannot change to [price]", Table.of("items", Item.class, "price"));
    assertBootFails("holds rows of", Table.of("items", Bag.class, "id"));
    assertBootFails("Two tables are named items", BARE, ITEMS);
    boot(server, BARE);
    assertThat(all(server, BARE.by("id"), 1)).hasSize(1);
  }

  @Test
  void idsNeverRepeatAndLeaveNothingStored() {
    boot(server, BARE);
    int objects = server.objectCount();
    var ids = new HashSet<Long>();
    for (int boot = 0; boot < 3; boot++) {
      ids.addAll(server.call(() -> LongStream.generate(BARE::newId).limit(500).boxed().toList()));
      crashAndBoot(server, BARE);
    }

    assertThat(ids).hasSize(1500).allMatch(id -> id > 0 && id < 1L << 53);
    assertThat(ids.stream().map(id -> id >> 47).distinct()).as("spread evenly").hasSize(64);
    assertThat(server.objectCount()).isEqualTo(objects);
  }

  private void putItems(Table<Item> table, int count, Function<Integer, @Nullable String> serial) {
    server.run(
        () ->
            IntStream.range(0, count)
                .forEach(id -> table.put(new Item(id, "ann", id, serial.apply(id)))));
  }

  private static void putExtra(Object extra) {
    BAGS.put(new Bag(1, 0, List.of(), Map.of("extra", extra)));
  }

  private void assertRejected(TestServer.Action action, String words) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> server.run(action))
        .withMessageContaining(words);
  }

  private void assertBootFails(String words, Table<?>... build) {
    assertThatThrownBy(() -> boot(server, build))
        .isInstanceOf(StartupException.class)
        .hasStackTraceContaining(words);
  }
}
