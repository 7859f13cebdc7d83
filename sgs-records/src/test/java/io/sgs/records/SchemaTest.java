package io.sgs.records;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sgs.app.ClientSession;
import io.sgs.wire.schema.BreakingChanges;
import io.sgs.wire.schema.Schema;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Each pair of builds differs in every way that matters, and in some that do not. */
class SchemaTest {
  interface Old {
    enum Colour {
      RED,
      BLUE
    }

    sealed interface Spell {}

    record Fire(int heat) implements Spell {}

    record Wait() implements Spell {}

    record Ice() implements Spell {}

    record Tree(
        int widened,
        int narrowed,
        String dropped,
        String loosened,
        @Nullable String tightened,
        UUID id,
        Colour colour,
        Map<String, Spell> spells,
        List<Tree> children)
        implements Serializable {}

    record Plant(Tree tree) implements Request<Void> {}

    record Look() implements Request<Tree> {}

    record Walk(int dx) implements Request<Integer> {}

    record Jump() implements Request<Void> {}
  }

  interface New {
    enum Hue {
      RED,
      TEAL
    }

    sealed interface Magic {}

    record Fire(String heat) implements Magic {}

    record Wait(int turns) implements Magic {}

    record Mist() implements Magic {}

    record Shrub(
        long widened,
        short narrowed,
        @Nullable String loosened,
        String tightened,
        String id,
        Hue colour,
        Map<String, Magic> spells,
        List<Shrub> children,
        int required,
        @Nullable String optional)
        implements Serializable {}

    record Plant(Shrub tree) implements Request<Integer> {}

    record Look() implements Request<Shrub> {}

    @FormerName("Walk")
    record Move(double dx) implements Request<Void> {}
  }

  @Test
  void whatAnOldClientSendsMustStillBeAccepted() throws IOException {
    assertThat(
            breaks(
                old -> old.handle(Old.Plant.class, (session, plant) -> {}),
                now -> now.answer(New.Plant.class, (session, plant) -> 1)))
        .containsExactly(
            "request Plant.tree.narrowed: It was int32 and is now int16, so old clients may send what does not fit.",
            "request Plant.tree.dropped: It is gone, so a request that has it is refused.",
            "request Plant.tree.tightened: It is now required, and old clients may send null or leave it out.",
            "request Plant.tree.colour: The constant BLUE is gone, and old clients may send it.",
            "request Plant.tree.spells[]: The case Ice is gone, and old clients may send it.",
            "request Plant.tree.spells[](Fire).heat: It was int32 and is now string, so old clients may send what does not fit.",
            "request Plant.tree.spells[](Wait).turns: It is new and required, and old clients do not send it. Mark it @Nullable.",
            "request Plant.tree.required: It is new and required, and old clients do not send it. Mark it @Nullable.");
  }

  @Test
  void whatAnOldClientReceivesItMustStillUnderstand() throws IOException {
    assertThat(
            breaks(
                old -> old.mirror(MapKind.of("wood", Old.Tree.class)),
                now -> now.mirror(MapKind.of("wood", New.Shrub.class))))
        .containsExactly(
            "mirror wood.widened: It was int32 and is now int64, so old clients may get what they cannot read.",
            "mirror wood.dropped: It is gone, and old clients expect it.",
            "mirror wood.loosened: It may now be null, which old clients do not expect.",
            "mirror wood.id: It was uuid and is now string, so old clients may get what they cannot read.",
            "mirror wood.colour: The constant TEAL is new, and old clients do not know it.",
            "mirror wood.spells[]: The case Mist is new, and old clients do not know it.",
            "mirror wood.spells[](Fire).heat: It was int32 and is now string, so old clients may get what they cannot read.");
  }

  @Test
  void aTypeThatTravelsBothWaysIsCheckedBothWays() throws IOException {
    assertThat(
            breaks(
                old -> {
                  old.answer(Old.Look.class, SchemaTest::neverCalled);
                  old.handle(Old.Plant.class, (session, plant) -> {});
                },
                now -> {
                  now.answer(New.Look.class, SchemaTest::neverCalled);
                  now.answer(New.Plant.class, (session, plant) -> 1);
                }))
        .anyMatch(line -> line.startsWith("answer Look.widened"))
        .anyMatch(line -> line.startsWith("request Plant.tree.narrowed"));
  }

  @Test
  void whatIsGoneBreaksUnlessItKeepsItsFormerName() throws IOException {
    assertThat(breaks(SchemaTest::declareAll, now -> now.handle(New.Move.class, (s, move) -> {})))
        .map(line -> line.substring(0, line.indexOf(": It is gone")))
        .containsExactly(
            "request Jump",
            "answer Walk",
            "event Fire",
            "mirror wood",
            "back-office request Plant");
    assertThat(breaks(SchemaTest::declareAll, SchemaTest::declareAll)).isEmpty();
    assertThat(breaks(old -> {}, SchemaTest::declareAll)).isEmpty();
  }

  @Test
  void theFileHasTheDocumentedForm() throws IOException {
    var api = new Api();
    declareAll(api);
    api.handle(Hop.class, (session, hop) -> {});
    String json = api.schema().toJson();

    assertThat(Schema.parse(json)).isEqualTo(api.schema());
    assertThat(json.replaceAll("\\s", "").replace('"', '\''))
        .startsWith("{'format':1,'version':7,'oldestVersion':5,'requests':{")
        .contains(
            "'Hop':{'formerNames':['Skip'],'body':{'kind':'named','name':'Hop'}}",
            "'answer':{'kind':'int32'}",
            "'backOffice':{'Plant':",
            "'mirrors':{'wood':{'kind':'named','name':'Tree'}}",
            "'Colour':{'kind':'enum','constants':['RED','BLUE']}",
            "{'name':'tightened','type':{'kind':'string','nullable':true}}",
            "{'kind':'list','of':{'kind':'named','name':'Tree'}}",
            "'cases':[{'name':'Fire','body':{'kind':'named','name':'Fire'}},{'name':'Wait'}");
  }

  @Test
  void aDamagedFileIsRefusedInWords() {
    var api = new Api();
    declareAll(api);
    String json = api.schema().toJson();

    for (String damaged :
        List.of(
            "",
            "[]",
            json.substring(0, 200),
            json.replace("\"mirrors\"", "\"glasses\""),
            json.replace("\"fields\"", "\"meadows\""),
            json.replace("\"Colour\": {", "\"Color\": {"),
            json.replace("\"of\"", "\"off\""),
            json.replace("int32", "int33"))) {
      assertThatThrownBy(() -> Schema.parse(damaged)).hasMessageStartingWith("It is not a schema");
    }
    assertThatThrownBy(() -> Schema.parse("{\"format\":2}")).hasMessageContaining("format 2");
  }

  @Test
  void typeScriptHasTheVersionAndNothingOfTheBackOffice() {
    var api = new Api();
    api.backOffice().handle(Old.Plant.class, plant -> {});
    assertThat(api.typeScript()).isEqualTo(new Api().typeScript()).doesNotContain("version");

    api.version(7, 5);
    assertThat(api.typeScript()).contains("interface Api {\n  version: 7;\n  requests: {};");
  }

  @FormerName("Skip")
  record Hop() implements Request<Void> {}

  @FormerName("sgs/sync")
  record Odd() implements Request<Void> {}

  @Test
  void clashingNamesAndImpossibleVersionsAreRefused() {
    var walkFirst = new Api();
    declareAll(walkFirst);
    var moveFirst = new Api();
    moveFirst.handle(New.Move.class, (session, move) -> {});

    assertThatThrownBy(() -> walkFirst.handle(New.Move.class, (session, move) -> {}))
        .hasMessageContaining("both Walk and Move");
    assertThatThrownBy(() -> declareAll(moveFirst)).hasMessageContaining("both Move and Walk");
    assertThatThrownBy(() -> walkFirst.handle(Odd.class, (session, odd) -> {}))
        .hasMessageContaining("'sgs/sync'");
    assertThatThrownBy(() -> walkFirst.version(8, 5)).hasMessageContaining("twice");
    assertThatThrownBy(() -> new Api().version(5, 7)).hasMessageContaining("version(5, 7)");
    walkFirst.close();
    assertThatThrownBy(() -> walkFirst.backOffice().handle(Hop.class, hop -> {}))
        .isInstanceOf(IllegalStateException.class);
  }

  private static void declareAll(Api api) {
    api.version(7, 5);
    api.answer(Old.Walk.class, (session, walk) -> 1);
    api.handle(Old.Jump.class, (session, jump) -> {});
    api.event(Old.Fire.class);
    api.mirror(MapKind.of("wood", Old.Tree.class));
    api.backOffice().handle(Old.Plant.class, plant -> {});
  }

  private static List<String> breaks(Consumer<Api> old, Consumer<Api> now) throws IOException {
    return BreakingChanges.between(schemaOf(old), schemaOf(now));
  }

  private static Schema schemaOf(Consumer<Api> declarations) throws IOException {
    var api = new Api();
    declarations.accept(api);
    return Schema.parse(api.schema().toJson());
  }

  private static <R> R neverCalled(ClientSession session, Request<R> request) {
    throw new AssertionError("No handler runs here.");
  }
}
