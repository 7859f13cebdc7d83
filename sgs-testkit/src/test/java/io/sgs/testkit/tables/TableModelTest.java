package io.sgs.testkit.tables;

import static java.util.Comparator.comparing;
import static java.util.Comparator.naturalOrder;
import static java.util.Comparator.nullsFirst;
import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.records.Refusal;
import io.sgs.tables.Page;
import io.sgs.tables.Query;
import io.sgs.tables.Table;
import io.sgs.testkit.TestServer;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares a table with a plain map, through crashes and builds that declare other indexes. */
@Tag("slow")
class TableModelTest {
  record Listing(long id, String item, int price, @Nullable Integer serial)
      implements Serializable {}

  private record Expected(Query<Listing> query, List<Listing> rows) {}

  private static final Table<Listing> BARE = Table.of("listings", Listing.class, "id");
  private static final List<String> ITEMS =
      List.of("", "a", "a\0", "a\1", "ab", "\u00ff", "\ud800");
  private static final int IDS = 400;

  @RegisterExtension
  final TestServer server = TestServer.of(TableGame.class).rerunningTransactions();

  private final Map<Long, Listing> model = new TreeMap<>();
  private final Map<String, Integer> seen = new TreeMap<>();
  private Random random = new Random(0);
  private Table<Listing> table = BARE;
  private boolean hasPrices;
  private boolean hasSerials;

  @ParameterizedTest(name = "seed {0}")
  @ValueSource(longs = {1, 2})
  void aTableAgreesWithAPlainMap(long seed) {
    random = new Random(seed);
    TableGame.boot(server, table);
    int emptyCount = server.objectCount();
    for (int i = 0; i < 2 * IDS; i++) {
      write();
    }
    for (int step = 0; step < 500; step++) {
      int choice = random.nextInt(100);
      if (choice < 5) {
        bootAnotherBuild();
      } else if (choice < 8) {
        TableGame.crashAndBoot(server, table);
      } else if (choice < 10) {
        server.advance(Duration.ofHours(25)); // Indexes that are not declared are dropped.
      } else if (choice < 18) {
        server.advance(Duration.ofMillis(1)); // A fill does one slice.
      } else if (choice < 40) {
        pageWhileOthersWrite(randomQuery());
      } else {
        write();
      }
    }
    assertThat(seen).containsKeys("index_filling", "duplicate", "by price", "by serial");

    server.run(() -> model.keySet().forEach(table::remove));
    TableGame.crashAndBoot(server, BARE);
    server.advance(Duration.ofHours(25));
    assertThat(server.objectCount()).isEqualTo(emptyCount);
  }

  private void bootAnotherBuild() {
    hasPrices = random.nextInt(3) > 0;
    hasSerials = random.nextInt(3) > 0;
    table = hasPrices ? BARE.index("item", "price") : BARE;
    table = hasSerials ? table.uniqueIndex("serial") : table;
    TableGame.crashAndBoot(server, table);
  }

  private void write() {
    long id = random.nextLong(-IDS / 2, IDS / 2);
    Listing before = model.get(id);
    if (random.nextInt(5) == 0) {
      assertThat(server.<@Nullable Listing>call(() -> table.remove(id))).isEqualTo(before);
      model.remove(id);
      return;
    }
    Integer serial = random.nextInt(4) == 0 ? null : random.nextInt(IDS);
    if (before != null && random.nextInt(4) == 0) {
      serial = before.serial();
    }
    var row = new Listing(id, randomItem(), randomPrice(), serial);
    boolean claimsSerial =
        hasSerials && serial != null && (before == null || !serial.equals(before.serial()));
    boolean duplicate =
        claimsSerial
            && model.values().stream()
                .anyMatch(each -> Objects.equals(each.serial(), row.serial()));
    // The refusal is caught inside the transaction, so anything that it had changed would stay.
    String outcome =
        server.call(
            () -> {
              try {
                assertThat(table.put(row)).isEqualTo(before);
                return "put";
              } catch (Refusal refusal) {
                return refusal.code();
              }
            });
    if (!(claimsSerial && outcome.equals("index_filling"))) {
      assertThat(outcome).isEqualTo(duplicate ? "duplicate" : "put");
    }
    if (outcome.equals("put")) {
      model.put(id, row);
    }
    seen.merge(outcome, 1, Integer::sum);
    assertThat(server.<@Nullable Listing>call(() -> table.get(id))).isEqualTo(model.get(id));
  }

  private Expected randomQuery() {
    Query<Listing> query;
    Predicate<Listing> filter;
    Comparator<Listing> order;
    if (hasPrices && random.nextBoolean()) {
      String item = randomItem();
      int low = randomPrice();
      int high = randomPrice() + 5;
      query = table.by("item", "price");
      order = comparing(Listing::item).thenComparing(Listing::price).thenComparing(Listing::id);
      switch (random.nextInt(3)) {
        case 0 -> {
          query = query.equalTo(item).atLeast(low).below(high);
          filter = row -> row.item().equals(item) && row.price() >= low && row.price() < high;
        }
        case 1 -> {
          query = query.equalTo(item).above(low).atMost(high);
          filter = row -> row.item().equals(item) && row.price() > low && row.price() <= high;
        }
        default -> {
          query = query.above(item);
          filter = row -> row.item().compareTo(item) > 0;
        }
      }
      seen.merge("by price", 1, Integer::sum);
    } else if (hasSerials && random.nextBoolean()) {
      query = table.by("serial");
      filter = row -> true;
      order = comparing(Listing::serial, nullsFirst(naturalOrder()));
      order = order.thenComparing(Listing::id);
      seen.merge("by serial", 1, Integer::sum);
    } else {
      int high = random.nextInt(IDS) - IDS / 2;
      query = table.by("id").atMost(high);
      filter = row -> row.id() <= high;
      order = comparing(Listing::id);
    }
    boolean descending = random.nextBoolean();
    return new Expected(
        descending ? query.descending() : query,
        model.values().stream()
            .filter(filter)
            .sorted(descending ? order.reversed() : order)
            .toList());
  }

  private void pageWhileOthersWrite(Expected expected) {
    Query<Listing> query = expected.query();
    try {
      assertThat(server.call(() -> query.page(null, 1000)))
          .isEqualTo(new Page<>(expected.rows(), null));
    } catch (Refusal refusal) {
      assertThat(refusal.code()).isEqualTo("index_filling");
      seen.merge(refusal.code(), 1, Integer::sum);
      return;
    }
    assertThat(server.<@Nullable Listing>call(query::first))
        .isEqualTo(expected.rows().stream().findFirst().orElse(null));
    var unchanged = new ArrayList<>(expected.rows());
    var paged = new ArrayList<Listing>();
    int size = 1 + expected.rows().size() / 4;
    String next = null;
    do {
      String cursor = next;
      Page<Listing> page = server.call(() -> query.page(cursor, size));
      paged.addAll(page.rows());
      next = page.next();
      write();
      unchanged.removeIf(row -> !row.equals(model.get(row.id())));
    } while (next != null && paged.size() < 10 * IDS);
    assertThat(paged.stream().filter(unchanged::contains).toList()).isEqualTo(unchanged);
  }

  private String randomItem() {
    return ITEMS.get(random.nextInt(ITEMS.size()));
  }

  private int randomPrice() {
    return random.nextInt(-10, 10);
  }
}
