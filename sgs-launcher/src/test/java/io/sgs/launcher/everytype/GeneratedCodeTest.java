package io.sgs.launcher.everytype;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sgs.engine.records.DeclaredSchema;
import io.sgs.launcher.GameTypes;
import io.sgs.launcher.TypesLanguage;
import io.sgs.rooms.Room;
import io.sgs.rooms.Synced;
import io.sgs.rooms.Tick;
import io.sgs.wire.schema.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What each language gets from one schema. The C# client's own tests compile and run the C#. */
class GeneratedCodeTest {
  private static final String ROOMS = GameTypes.describeRooms(List.of(EchoRoom.class));

  /** It has one enum of the records', and one of EchoRoom's. */
  public static final class Shop extends Room<EchoRoom.Move> {
    private static final long serialVersionUID = 1;

    @Synced EveryTypeGame.Item onSale = EveryTypeGame.Item.IRON_SWORD;
    @Synced EchoRoom.Kind gait = EchoRoom.Kind.WALK;

    @Override
    protected void tick(Tick tick) {}
  }

  private static Schema schema() throws Exception {
    return DeclaredSchema.of(EveryTypeGame.class).withRooms(ROOMS);
  }

  @Test
  void theCSharpClientIsTestedOnWhatTheGeneratorWritesNow() throws Exception {
    String text = TypesLanguage.CSHARP.write(schema(), "EveryType");
    Path written = Files.writeString(Path.of("target/EveryType.cs"), text);
    assertThat(Path.of("../clients/csharp/Tests/Generated/EveryType.cs"))
        .as("If the change is meant, copy %s over it", written.toAbsolutePath())
        .hasSameTextualContentAs(written);
    assertThat(text).doesNotContain("Audit");
  }

  @Test
  void anEnumThatRecordsOrRoomsShareIsOneTypeAtTheTopLevel() throws Exception {
    String text = TypesLanguage.CSHARP.write(schema(), null);
    assertThat(text).as("enums that share only a name").contains("global::Game.EchoRoom.Kind Kind");

    String withItem = GameTypes.describeRooms(List.of(Shop.class));
    assertThat(TypesLanguage.CSHARP.write(schema().withRooms(withItem), null))
        .containsOnlyOnce("enum Item")
        .contains("public global::Game.Item OnSale");

    String twoRooms = GameTypes.describeRooms(List.of(EchoRoom.class, Shop.class));
    assertThat(TypesLanguage.CSHARP.write(Schema.RAW.withRooms(twoRooms), null))
        .containsOnlyOnce("enum Kind")
        .contains("public global::Game.Kind Gait", "public global::Game.Kind? Secret")
        .contains("public global::Game.Shop.Item OnSale");
  }

  @Test
  void theJsonHoldsAllThatTheLanguagesNeed() throws Exception {
    for (Schema schema : List.of(schema(), Schema.RAW.withRooms(ROOMS))) {
      assertThat(Schema.parse(TypesLanguage.JSON.write(schema, null))).isEqualTo(schema);
    }
  }

  @Test
  void aGameWithRoomsAndNoRecordsHasNoApi() throws Exception {
    Schema schema = Schema.RAW.withRooms(ROOMS);
    assertThat(TypesLanguage.CSHARP.write(schema, null))
        .contains("namespace Game\n", "public static class EchoRoom")
        .doesNotContain("Api");
    assertThat(TypesLanguage.TYPESCRIPT.write(schema, null))
        .isEqualTo(
            """
            // Written by "sgs types" from the game's rooms. Change those, and run it again.

            export interface Rooms {
              EchoRoom: {
                state: { large: number };
                input: { dx: number; far: number; small: number; large: number; jump: boolean; kind: 'WALK' | 'FAST_RUN' };
                entities: {
                  Walker: { id: number; x: number; far: number; jump: boolean; tag: string; kind: 'WALK' | 'FAST_RUN'; secret: 'WALK' | 'FAST_RUN' | null };
                };
                events: {
                  Heard: { text: string; small: number; gait: 'WALK' | 'FAST_RUN' | null };
                  State: {};
                };
              };
            }
            """);
  }

  @Test
  void aNamespaceThatWouldNotCompileIsRefused() {
    for (String namespace : List.of("", "My.", "my-game", "My.class", "1st", "Sgs")) {
      assertThatThrownBy(() -> TypesLanguage.CSHARP.write(schema(), namespace))
          .isInstanceOf(IOException.class)
          .hasMessageContaining("namespace");
    }
  }
}
