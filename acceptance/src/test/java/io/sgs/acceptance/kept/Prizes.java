package io.sgs.acceptance.kept;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sgs.app.AppContext;
import io.sgs.app.util.ManagedSerializable;
import io.sgs.records.Refusal;
import io.sgs.tables.Query;
import io.sgs.tables.Table;
import java.io.Serializable;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;

/** The fair's tables, caught between two builds of the game. */
final class Prizes {
  /** Has a component of each kind that can be indexed. */
  record Prize(
      long id, UUID tag, String name, Exhibits.Era era, boolean won, double weight, Instant made)
      implements Serializable {}

  /** The first build's row, of which the world has none. */
  record PaintedSign(String text, String colour) implements Serializable {}

  /** The second build's row. It has no colour, so it goes into the backlog of that index. */
  record Sign(String text) implements Serializable {}

  private static final Table<Prize> COMMON =
      Table.of("prizes", Prize.class, "id")
          .uniqueIndex("tag")
          .index("era", "name")
          .index("won", "weight");

  /** The first build's index by name is left to be dropped. */
  private static final Table<Prize> FIRST_PRIZES = COMMON.index("name");

  /** The second build's index by date is left half filled. */
  static final Table<Prize> PRIZES = COMMON.index("made");

  static final Table<Sign> SIGNS = Table.of("signs", Sign.class, "text");

  /** These are more than a boot files in a new index. */
  private static final List<Prize> ROWS = IntStream.range(0, 130).mapToObj(Prizes::prize).toList();

  private Prizes() {}

  private static Prize prize(int number) {
    return new Prize(
        number - 5,
        new UUID(-number, number),
        "prize\0⛄ " + number,
        number % 2 == 0 ? Exhibits.Era.BRONZE : Exhibits.Era.IRON,
        number % 3 == 0,
        1.5 - number / 4.0,
        Instant.ofEpochSecond(60 - number, number));
  }

  /** Runs in the first build. */
  static void stock() {
    FIRST_PRIZES.booted();
    Table.of("signs", PaintedSign.class, "text").index("colour").booted();
    ROWS.forEach(FIRST_PRIZES::put);
    String cursor = FIRST_PRIZES.by("era", "name").page(null, 100).next();
    AppContext.getDataManager().setBinding("cursor", new ManagedSerializable<>(cursor));
  }

  /** Runs in the second build. */
  static void store() {
    SIGNS.put(new Sign("Tombola"));
  }

  /** Looks every row up by each index, since a changed encoding would still page in order. */
  @SuppressWarnings("unchecked")
  static void check() {
    for (Prize row : ROWS) {
      assertThat(
              List.of(
                  PRIZES.get(row.id),
                  PRIZES.by("tag").equalTo(row.tag).first(),
                  PRIZES.by("era", "name").equalTo(row.era, row.name).first(),
                  PRIZES.by("won", "weight").equalTo(row.won, row.weight).first(),
                  PRIZES.by("made").equalTo(row.made).first()))
          .containsOnly(row);
    }
    assertThat(all(PRIZES.by("made").descending())).isEqualTo(ROWS);
    var cursor = (ManagedSerializable<String>) AppContext.getDataManager().getBinding("cursor");
    assertThat(PRIZES.by("era", "name").page(cursor.get(), 100).rows())
        .isEqualTo(
            ROWS.stream()
                .sorted(Comparator.comparing(Prize::era).thenComparing(Prize::name))
                .skip(100)
                .toList());
    assertThat(all(SIGNS.by("text"))).containsExactly(new Sign("Tombola"));
  }

  static void playOn() {
    Prize first = ROWS.get(0);
    var twin = new Prize(999, first.tag, "twin", first.era, false, 7, first.made);
    assertThatThrownBy(() -> PRIZES.put(twin))
        .isInstanceOfSatisfying(Refusal.class, no -> assertThat(no.code()).isEqualTo("duplicate"));
    assertThat(PRIZES.remove(first.id)).isEqualTo(first);
    PRIZES.put(twin);
    assertThat(all(PRIZES.by("made").atLeast(first.made))).containsExactly(twin);
    assertThat(all(PRIZES.by("tag"))).hasSameSizeAs(ROWS);
  }

  private static <R extends Record> List<R> all(Query<R> query) {
    return query.page(null, 1000).rows();
  }
}
