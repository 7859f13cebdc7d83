package io.sgs.rooms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** What a class of room may declare, and how clients are told of it. */
class RoomTypeTest {
  record Nothing() {}

  abstract static class Idle<I extends Record> extends Room<I> {
    @Override
    protected void tick(Tick tick) {}
  }

  enum Gait {
    WALK,
    RUN
  }

  record Move(@Range(min = -0.1, max = 0.1) float dx, Gait gait) {}

  record Shout(String text, boolean loud) {}

  static class Runner extends Entity {
    @Synced String name;
    @Synced float x;
    int unsent;
  }

  @Sends(Shout.class)
  static class Race extends Idle<Move> {
    final Entities<Runner> runners = entities(Runner.class);
    @Synced long laps;
    @Synced @Nullable Gait fastest;
  }

  @Test
  void theSchemaHasTheStateTheInputTheEntitiesAndTheEvents() {
    assertThat(RoomSchemaWriter.write(List.of(Race.class)))
        .isEqualToIgnoringWhitespace(
            """
            {"Race": {
              "state": {"name": "Race", "fields": [
                {"name": "laps", "type": {"kind": "int64"}},
                {"name": "fastest", "type": {"kind": "named", "name": "Gait", "nullable": true}}]},
              "input": {"name": "Move", "fields": [
                {"name": "dx", "type": {"kind": "float32"},
                  "min": -0.10000000149011612, "max": 0.10000000149011612},
                {"name": "gait", "type": {"kind": "named", "name": "Gait", "nullable": false}}]},
              "entities": [{"name": "Runner", "fields": [
                {"name": "x", "type": {"kind": "float32"}},
                {"name": "name", "type": {"kind": "string"}}]}],
              "events": [{"name": "Shout", "fields": [
                {"name": "text", "type": {"kind": "string"}},
                {"name": "loud", "type": {"kind": "boolean"}}]}],
              "enums": {"Gait": ["WALK", "RUN"]}}}
            """);
  }

  @Test
  void aFloatMayReachTheLimitOfItsRange() {
    assertThat(RoomType.of(Race.class).input.binding.valuesOf(new Move(0.1f, null)))
        .containsExactly((double) 0.1f, null);
  }

  @Test
  void anEnumThatAClientLeavesOutReachesTheRoomAsItsFirstConstant() {
    assertThat(RoomType.of(Race.class).input.newInput(new Object[] {0.0, null}))
        .isEqualTo(new Move(0, Gait.WALK));
  }

  static class SyncsAList extends Idle<Nothing> {
    @Synced List<String> names;
  }

  static class Spy extends Entity {
    @Synced(to = Synced.To.OWNER)
    float x;
  }

  static class HidesAPosition extends Idle<Nothing> {
    Entities<Spy> spies;
  }

  static class TakesText extends Idle<Shout> {}

  static class HasAVagueSet extends Idle<Nothing> {
    Entities<?> things;
  }

  static class ForgetsItsSet extends Idle<Nothing> {
    ForgetsItsSet() {
      entities(Runner.class);
    }
  }

  static class CommitsTooSoon extends Idle<Nothing> {
    CommitsTooSoon() {
      commit(() -> {});
    }
  }

  @Test
  void eachMistakeIsNamedWithItsFix() {
    Map.of(
            SyncsAList.class, "SyncsAList.names is a List, which a room cannot send",
            HidesAPosition.class, "Spy.x cannot be private",
            TakesText.class, "cannot hold text",
            HasAVagueSet.class, "things must name its class",
            Idle.class, "must name the record that players send",
            String.class, "must extend Room")
        .forEach(
            (type, advice) ->
                assertThatThrownBy(() -> RoomType.of(type)).hasMessageContaining(advice));
    assertThatThrownBy(ForgetsItsSet::new)
        .hasMessageContaining("no field of the type Entities<Runner>");
    assertThatThrownBy(CommitsTooSoon::new).hasMessageContaining("Do this in opened()");
  }
}
