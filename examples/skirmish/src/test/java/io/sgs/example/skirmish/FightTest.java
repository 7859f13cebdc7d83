package io.sgs.example.skirmish;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.sgs.rooms.RoomHandle;
import io.sgs.testkit.TestPlayer;
import java.time.Duration;
import java.util.ArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FightTest extends ArenaFixture {
  @Test
  void aDiagonalIsNoFasterAndWallsAndPillarsStopAFighter() {
    TestPlayer ann = seat(openEmpty(arena -> {}), "ann");
    walk(ann, 16, 32);
    ann.play(new Input(1, 1, 0, false), 10);
    ann.play(STILL, 3);
    Fighter fighter = fighterOf(ann);
    assertThat(Math.hypot(fighter.x - 16, fighter.y - 32)).isCloseTo(3.5, within(0.05));

    walk(ann, 16, 40);
    ann.play(new Input(1, 0, 0, false), 20);
    assertThat(fighter.x).isCloseTo(24 - 1.5f - 0.6f, within(0.1f));

    walk(ann, 16, 32);
    walk(ann, -10, 32);
    assertThat(fighter.x).isCloseTo(Fighter.RADIUS, within(0.01f));
  }

  @Test
  void healthIsForTheTeamAndReloadIsForTheOwner() {
    RoomHandle match = openEmpty(arena -> {});
    TestPlayer ann = seat(match, "ann");
    TestPlayer opponent = seat(match, "bob");
    TestPlayer mate = seat(match, "cat");
    assertThat(seenBy(opponent, "ann")).as("out of view").isNull();

    walk(opponent, 32, 32);
    ann.play(new Input(0, 0, 2, true), 1);
    server.advance(TICK.multipliedBy(3));

    assertThat(fighterOf(ann).reload).isEqualTo(Fighter.RELOAD_TICKS);
    assertThat(seenBy(mate, "ann").reload).isZero();
    assertThat(seenBy(mate, "ann").health).isEqualTo(Fighter.FULL_HEALTH);
    assertThat(seenBy(opponent, "ann").health).isZero();
  }

  @Test
  void fiveShotsDownAnOpponentWhoComesBackAtTheirOwnEnd() {
    RoomHandle match = openEmpty(arena -> {});
    TestPlayer ann = seat(match, "ann");
    TestPlayer bob = seat(match, "bob");
    var downed = new ArrayList<Arena.Downed>();
    bob.room().on(Arena.Downed.class, downed::add);
    walk(bob, 26, 32);

    ann.play(fireAt(ann, seenBy(ann, "bob")), 4 * Fighter.RELOAD_TICKS);
    assertThat(fighterOf(bob).health).isEqualTo(20);
    ann.play(fireAt(ann, seenBy(ann, "bob")), 2 * Fighter.RELOAD_TICKS);
    assertThat(downed).containsExactly(new Arena.Downed("bob", "ann"));
    assertThat(score(bob).orange()).isEqualTo(Arena.POINTS_FOR_A_FIGHTER);

    server.advance(Duration.ofSeconds(2));
    assertThat(fighterOf(bob).alive).isFalse();
    server.advance(Duration.ofSeconds(1));
    assertThat(fighterOf(bob).health).isEqualTo(Fighter.FULL_HEALTH);
    assertThat(fighterOf(bob).x).isEqualTo(48);
  }

  @Test
  void aShotPassesAMateAndStopsAtAPillar() {
    RoomHandle match = openEmpty(arena -> {});
    TestPlayer ann = seat(match, "ann");
    TestPlayer bob = seat(match, "bob");
    TestPlayer mate = seat(match, "cat");
    var shots = new ArrayList<Arena.Shot>();
    ann.room().on(Arena.Shot.class, shots::add);
    walk(ann, 16, 40);
    walk(mate, 19, 40);
    walk(bob, 28, 32);
    walk(bob, 28, 40);

    ann.play(fireAt(ann, seenBy(ann, "bob")), Fighter.RELOAD_TICKS);

    assertThat(shots).hasSize(1);
    assertThat(shots.get(0).target()).isZero();
    assertThat(shots.get(0).distance()).isCloseTo(6.5f, within(0.05f));
  }

  @Test
  void aShotHitsARunnerWhereTheShooterSawThemOverASlowLink() {
    RoomHandle match = openEmpty(arena -> {});
    TestPlayer ann = seat(match, "ann");
    TestPlayer bob = seat(match, "bob");
    walk(ann, 22, 32);
    walk(bob, 32, 24);
    ann.room().setInterpolating(true);
    ann.room().simulateNetwork(Duration.ofMillis(200), Duration.ZERO, 0);
    ann.play(STILL, 60);

    bob.room().setInput(() -> new Input(0, 1, 0, false));
    ann.play(STILL, 20);
    assertThat(fighterOf(bob).y - seenBy(ann, "bob").y).isGreaterThan(2 * Fighter.RADIUS);
    ann.play(fireAt(ann, seenBy(ann, "bob")), 1);
    ann.play(STILL, 10);

    assertThat(fighterOf(bob).health).isEqualTo(Fighter.FULL_HEALTH - Rifle.DAMAGE);
  }

  @ParameterizedTest
  @EnumSource(Monster.Species.class)
  void aMonsterHurtsAFighterWhoStandsNear(Monster.Species species) {
    TestPlayer ann = seat(openEmpty(arena -> addMonster(arena, species, 18, 32)), "ann");
    server.advance(Duration.ofSeconds(3));
    assertThat(fighterOf(ann).health).isLessThan(Fighter.FULL_HEALTH);
  }

  @Test
  void monstersSpareAPlayerWhoHasNoLink() {
    RoomHandle match = openEmpty(arena -> addMonster(arena, Monster.Species.SPITTER, 21, 32));
    server.run(() -> match.seat("ann", new Arena.Entrant("ann", Arena.ORANGE)));
    server.advance(Duration.ofSeconds(3));
    TestPlayer ann = login("ann");
    ann.play(STILL, 2);
    assertThat(fighterOf(ann).health).isEqualTo(Fighter.FULL_HEALTH);
  }
}
