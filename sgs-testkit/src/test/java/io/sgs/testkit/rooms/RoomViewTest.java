package io.sgs.testkit.rooms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.sgs.testkit.TestPlayer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a room's clients see, and what becomes of their inputs. */
class RoomViewTest extends YardFixture {
  @Test
  void privateFieldsReachOnlyTheOwnerOrTheTeam() {
    TestPlayer ann = enter("ann");
    TestPlayer ally = enter("ally");
    TestPlayer foe = enter("foe");
    order(
        yard -> {
          Yard.Walker walker = yard.walkerOf("ann");
          walker.plan = 7;
          walker.secret = 9;
          walker.mood = Yard.Mood.ANGRY;
          walker.owner().setTeam(1);
          yard.walkerOf("ally").owner().setTeam(1);
        });

    assertThat(seenBy(ann, "ann")).extracting("plan", "secret").containsExactly(7, 9);
    assertThat(seenBy(ally, "ann")).extracting("plan", "secret").containsExactly(7, 0);
    assertThat(seenBy(foe, "ann"))
        .extracting("plan", "secret", "mood")
        .containsExactly(0, 0, Yard.Mood.ANGRY);

    order(yard -> yard.walkerOf("ally").owner().setTeam(2));
    assertThat(seenBy(ally, "ann").plan).isZero();
    assertThat(ally.room().team()).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(ints = {5, 60})
  void aSeatSeesExactlyWhatIsWithinItsRadius(int side) {
    TestPlayer ann = enter("ann");
    order(
        yard ->
            IntStream.range(0, side * side)
                .forEach(i -> yard.addGem(3 * (i % side) - 6, 3 * (i / side) - 6)));
    ann.play(EAST, 48);

    long near =
        IntStream.range(0, side * side)
            .filter(i -> Math.hypot(3 * (i % side) - 6 - 12, 3 * (i / side) - 6) <= 10)
            .count();
    assertThat(view(ann, Yard.Gem.class))
        .isNotEmpty()
        .hasSize((int) near)
        .allMatch(gem -> Math.hypot(gem.x - 12, gem.y) <= 10);
  }

  @Test
  void theGamesOwnTestHidesAnEntityFromAllButItsFollower() {
    TestPlayer ann = enter("ann");
    TestPlayer bob = enter("bob");
    var changes = new ArrayList<String>();
    walkers(bob);
    server.advance(TICK);
    walkers(bob).onRemoved(walker -> changes.add("-" + walker.name));
    walkers(bob).onAdded(walker -> changes.add("+" + walker.name));

    order(yard -> yard.walkerOf("ann").hidden = true);
    assertThat(seenBy(ann, "ann").id()).isEqualTo(ann.room().followedId());
    order(yard -> yard.walkerOf("ann").hidden = false);

    assertThat(changes).containsExactly("-ann", "+ann");
  }

  @Test
  void eventsArriveOnceAndInOrderAndOnlyWhereTheyBelong() {
    TestPlayer ann = enter("ann");
    TestPlayer far = enter("far");
    order(yard -> yard.walkerOf("far").x = 100);
    var annHeard = new ArrayList<String>();
    var farHeard = new ArrayList<String>();
    ann.room().on(Yard.Said.class, said -> annHeard.add(said.text()));
    far.room().on(Yard.Said.class, said -> farHeard.add(said.text()));
    ann.room().simulateNetwork(Duration.ofMillis(100), Duration.ofMillis(100), 0.5);

    order(
        yard -> {
          Yard.Gem gem = yard.addGem(0, 0);
          yard.say(null, gem, new Yard.Said("near", 1));
          yard.say(null, null, new Yard.Said("all 😀", 2));
          yard.say("far", null, new Yard.Said("far", 3));
          gem.remove();
        });
    order(yard -> yard.say("ann", null, new Yard.Said("ann", 4)));
    server.advance(Duration.ofSeconds(1));

    assertThat(annHeard).containsExactly("near", "all 😀", "ann");
    assertThat(farHeard).containsExactly("all 😀", "far");
  }

  @Test
  void sendingFasterGainsNothing() {
    TestPlayer ann = enter("ann");
    for (int tick = 0; tick < 8; tick++) {
      IntStream.range(0, 20).forEach(i -> ann.room().sendInput(EAST));
      server.advance(TICK);
    }

    assertThat(walkers(ann).mine().x).isEqualTo(2);
  }

  @Test
  void aClientRefusesAnInputOutsideItsRange() {
    TestPlayer ann = enter("ann");

    assertThatThrownBy(() -> ann.play(new Yard.Input(1.5f, false), 1))
        .hasMessageContaining("Input.dx is 1.5");
    assertThatThrownBy(() -> ann.play(new Yard.Input(Float.NaN, false), 1))
        .hasMessageContaining("Input.dx is NaN");
  }

  @Test
  void aLongNameIsCutAtACharacter() {
    TestPlayer ann = enter("😀".repeat(500));

    assertThat(walkers(ann).mine().name).isEqualTo("😀".repeat(175));
  }

  @Test
  void onABadNetworkPredictionIsAtOnceAndOthersMoveSmoothly() {
    TestPlayer ann = enter("ann");
    TestPlayer bob = enter("bob");
    order(yard -> yard.walkerOf("bob").owner().follow(yard.walkerOf("bob"), 1000));
    for (TestPlayer player : List.of(ann, bob)) {
      player.room().setInterpolating(true);
      player.room().simulateNetwork(Duration.ofMillis(100), Duration.ofMillis(20), 0.05);
    }
    walkers(ann).predict(Yard.Input.class, Yard.Walker::move);
    server.advance(Duration.ofSeconds(1));

    ann.room().setInput(() -> EAST);
    server.advance(Duration.ofMillis(30));
    assertThat(walkers(ann).mine().x).isPositive();

    server.advance(Duration.ofSeconds(3));
    var ownSteps = new ArrayList<Float>();
    var seenSteps = new ArrayList<Float>();
    for (int frame = 0; frame < 1000; frame++) {
      float own = walkers(ann).mine().x;
      float seen = seenBy(bob, "ann").x;
      server.advance(Duration.ofMillis(10));
      ownSteps.add(walkers(ann).mine().x - own);
      seenSteps.add(seenBy(bob, "ann").x - seen);
    }

    // At a steady speed each frame moves 0.05.
    assertThat(ownSteps).allMatch(step -> step > 0.04 && step < 0.06);
    assertThat(seenSteps.stream().filter(step -> step < 0.04 || step > 0.06)).hasSizeLessThan(40);
    assertThat(ann.room().roundTrip().toMillis()).isBetween(100L, 135L);
    assertThat(ann.room().loss()).isBetween(0.01, 0.12);
  }

  @Test
  void aShotIsJudgedByWhatItsShooterSaw() {
    TestPlayer ann = enter("ann");
    TestPlayer bob = enter("bob");
    order(yard -> yard.walkerOf("bob").owner().follow(yard.walkerOf("bob"), 1000));
    bob.room().setInterpolating(true);
    bob.room().simulateNetwork(Duration.ofMillis(150), Duration.ZERO, 0);
    ann.room().setInput(() -> EAST);
    order(
        yard ->
            yard.eachTick =
                same -> {
                  Yard.Walker shooter = same.walkerOf("bob");
                  if (shooter.x > 0) {
                    shooter.x = 0;
                    same.log("" + shooter.owner().sawAt(same.walkerOf("ann")).x());
                    same.log("" + same.walkerOf("ann").x);
                  }
                });
    server.advance(Duration.ofSeconds(3));

    double seen = seenBy(bob, "ann").x;
    bob.room().sendInput(EAST);
    server.advance(Duration.ofSeconds(1));

    assertThat(Double.parseDouble(journal().get(0))).isCloseTo(seen, within(0.02));
    assertThat(Double.parseDouble(journal().get(1))).isGreaterThan(seen + 1);
  }

  @Test
  void aTeleportIsNotShownAsAGlide() {
    TestPlayer ann = enter("ann");
    ann.room().setInterpolating(true);
    server.advance(Duration.ofSeconds(1));
    order(
        yard -> {
          yard.walkerOf("ann").x = 500;
          yard.walkerOf("ann").teleported();
        });

    var shown = new TreeSet<Float>();
    for (int frame = 0; frame < 30; frame++) {
      server.advance(Duration.ofMillis(10));
      shown.add(walkers(ann).mine().x);
    }
    assertThat(shown).containsExactly(0f, 500f);
  }
}
