package io.sgs.example.skirmish;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sgs.rooms.RoomHandle;
import io.sgs.testkit.TestPlayer;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LootTest extends ArenaFixture {
  private static final Item GEM = new Item("0-1", Item.Type.GEM);

  @Test
  void lootFromAMonsterScoresAndStaysInTheBagThroughACrash() {
    TestPlayer ann =
        seat(
            openEmpty(
                arena -> {
                  for (int i = 0; i < 10; i++) {
                    addMonster(arena, Monster.Species.BAT, 22, 32);
                  }
                }),
            "ann");
    var monsters = ann.room().entities(Monster.class);
    var floor = ann.room().entities(Loot.class);
    for (int tick = 0; tick < 200 && floor.size() == 0; tick++) {
      ann.play(fireAt(ann, monsters.iterator().next()), 1);
    }
    ann.play(STILL, 3);
    int before = score(ann).orange();
    Loot loot = floor.iterator().next();
    walk(ann, loot.x, loot.y);
    Map<String, Item> won = bag(ann);
    assertThat(won).isNotEmpty();

    server.crash();
    server.start();
    ann.resume();
    ann.play(STILL, 20);

    assertThat(bag(ann)).isEqualTo(won);
    assertThat(floor.size()).isZero();
    assertThat(score(ann).orange()).isGreaterThan(before);
  }

  @Test
  void aDroppedItemCanBeTakenByAnotherPlayerForNoPoints() {
    RoomHandle match = openEmpty(arena -> {});
    TestPlayer ann = seat(match, "ann");
    TestPlayer bob = seat(match, "bob");
    giveAndDrop(ann, GEM);
    server.advance(Duration.ofSeconds(1));
    assertThat(bag(ann)).isEmpty();

    Loot loot = ann.room().entities(Loot.class).iterator().next();
    walk(bob, loot.x, loot.y);

    assertThat(bag(bob).values()).containsExactly(GEM);
    assertThat(score(bob).blue()).isZero();
  }

  @Test
  void onlyAPlayerInAMatchCanDropAndOnlyWhatTheyHave() {
    TestPlayer ann = play("ann");
    TestPlayer eve = server.login("eve");
    server.run(() -> Bags.add("eve", GEM));
    assertThat(ann.refusalOf(new Bags.Drop(GEM.id()))).isEqualTo("lacking");
    assertThat(eve.refusalOf(new Bags.Drop(GEM.id()))).isEqualTo("not_playing");
    eve.request(new Matches.Watch(null));
    assertThat(eve.refusalOf(new Bags.Drop(GEM.id()))).isEqualTo("not_playing");
  }

  @Test
  void aFullFloorAndTheEndOfAMatchSendLootToItsClaimant() {
    RoomHandle match = openEmpty(arena -> {});
    TestPlayer ann = seat(match, "ann");
    for (int i = 0; i <= Arena.MOST_LOOT; i++) {
      giveAndDrop(ann, new Item("0-" + i, Item.Type.COIN));
    }
    server.advance(Duration.ofSeconds(1));
    assertThat(bag(ann)).containsOnlyKeys("0-0");

    server.run(match::close);
    server.advance(Duration.ofSeconds(1));
    assertThat(bag(ann)).hasSize(Arena.MOST_LOOT + 1);
  }

  @Test
  void anItemThatAClosingRoomNeverTookGoesBackToTheBag() {
    RoomHandle match = openEmpty(arena -> {});
    TestPlayer ann = seat(match, "ann");
    server.run(match::close);
    giveAndDrop(ann, GEM);
    assertThat(bag(ann)).isEmpty();

    server.advance(Duration.ofSeconds(1));

    assertThat(bag(ann).values()).containsExactly(GEM);
  }

  @Test
  void theLootOfAMatchThatKeepsFailingGoesBackToItsClaimant() {
    RoomHandle match = openEmpty(arena -> {});
    TestPlayer ann = seat(match, "ann");
    var crown = new Item("lost", Item.Type.CROWN);
    giveAndDrop(ann, crown);
    server.advance(Duration.ofSeconds(4));
    assertThat(ann.mirror(Bags.BAGS).entries()).isEmpty();

    while (server.call(match::isOpen)) {
      server.room(match, Arena.class).floor.forEach(loot -> loot.x = Float.NaN);
      assertThatThrownBy(() -> server.advance(Duration.ofSeconds(1))).hasMessageContaining("NaN");
    }

    assertThat(ann.mirror(Bags.BAGS).entries()).containsValue(crown);
  }

  private void giveAndDrop(TestPlayer player, Item item) {
    server.run(() -> Bags.add(player.name(), item));
    player.request(new Bags.Drop(item.id()));
  }
}
