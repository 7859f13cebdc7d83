package io.sgs.records;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShapeTest {
  enum Colour {
    RED,
    BLUE
  }

  sealed interface Spell {}

  record Fire(int heat) implements Spell {}

  record Wait() implements Spell {}

  record Everything(
      boolean flag,
      byte tiny,
      int count,
      long large,
      float rough,
      double fine,
      String text,
      BigInteger huge,
      UUID id,
      Instant when,
      Colour colour,
      List<Spell> spells,
      Map<String, @Nullable Integer> scores,
      @Nullable Everything next)
      implements Request<List<@Nullable Colour>> {}

  private static final String SAMPLE =
      """
      {"flag":true,"tiny":-128,"count":3,"large":9007199254740991,"rough":0.1,"fine":1.0E300,\
      "text":"é","huge":"9007199254740993","id":"00000000-0000-0000-0000-000000000001",\
      "when":"2030-01-01T00:00:00Z","colour":"RED","spells":[{"heat":2,"type":"Fire"},{"type":"Wait"}],\
      "scores":{"z":1,"__proto__":null},"next":null}""";

  private final RecordShape shape = RecordShape.of(Everything.class);

  @Test
  void everyTypeComesBackAsItWent() throws IOException {
    var value = (Everything) shape.fromJson(Wire.JSON.readTree(SAMPLE), true);

    assertThat(value.spells()).containsExactly(new Fire(2), new Wait());
    assertThat(new String(Wire.encode(shape.toJson(value, true)), UTF_8)).isEqualTo(SAMPLE);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"flag":1}                             | flag must be true or false
          {"flag":null}                          | flag must not be null
          {"tiny":128}                           | tiny must be a whole number from -128
          {"count":"3"}                          | count must be a whole number
          {"count":1.5}                          | count must be a whole number
          {"large":9007199254740992}             | large must be a whole number
          {"large":1e400}                        | large must be a whole number
          {"large":18446744073709551617}         | large must be a whole number
          {"rough":1e39}                         | rough must be a finite number
          {"fine":1e400}                         | fine must be a finite number
          {"huge":"1e9"}                         | huge must be a string of up to 1000 digits
          {"id":"1-1-1-1-1"}                     | id must be a UUID
          {"when":"noon"}                        | when must be a time
          {"colour":0}                           | colour must be one of RED, BLUE
          {"spells":{}}                          | spells must be an array
          {"spells":[{"type":"Wait"},null]}      | spells[1] must not be null
          {"spells":[{"type":"java.net.URL"}]}   | spells[0].type must be one of Fire, Wait
          {"spells":[{"type":"Fire"}]}           | spells[0].heat is missing
          {"spells":[{"type":"Wait","heat":1}]}  | spells[0].heat is not part of Wait
          {"scores":{"a":true}}                  | scores.a must be a whole number
          {"next":{}}                            | next.flag is missing
          """)
  void aBadFieldIsNamed(String change, String message) throws IOException {
    ObjectNode json = (ObjectNode) Wire.JSON.readTree(SAMPLE);
    json.setAll((ObjectNode) Wire.JSON.readTree(change));

    assertThatThrownBy(() -> shape.fromJson(json, true))
        .hasMessageStartingWith("The field " + message);
  }

  @Test
  void damagedRequestsAreRefusedAndNeverThrowAnythingElse() {
    byte[] whole =
        ("{\"id\":1,\"request\":\"Everything\",\"body\":" + SAMPLE + "}").getBytes(UTF_8);
    var random = new Random(1);
    int malformed = 0;
    int mismatched = 0;
    for (int i = 0; i < 5000; i++) {
      byte[] damaged = whole.clone();
      for (int left = 1 + random.nextInt(3); left > 0; left--) {
        damaged[random.nextInt(whole.length)] =
            random.nextBoolean() ? whole[random.nextInt(whole.length)] : (byte) random.nextInt();
      }
      var request = new Envelope(ByteBuffer.wrap(damaged));
      try {
        if (request.fault == null) {
          shape.fromJson(request.body, true);
        } else {
          malformed++;
        }
      } catch (Mismatch named) {
        mismatched++;
      }
    }

    assertThat(List.of(malformed, mismatched)).allMatch(count -> count > 100);
  }

  record Reading(long count, double level, String unit) {}

  @Test
  void whatAClientWouldMisreadIsNotSent() {
    assertThatThrownBy(() -> Wire.event(new Reading(Long.MIN_VALUE, 0, "")))
        .hasMessageContaining("JavaScript would round");
    assertThatThrownBy(() -> Wire.event(new Reading(0, Double.NaN, "")))
        .hasMessageContaining("level must be a finite");
    assertThatThrownBy(() -> Wire.event(new Reading(0, 0, null)))
        .hasMessageContaining("unit is null");
  }

  @Test
  void aClientReadsTheRecordsOfAnotherVersion() throws IOException {
    assertThat(
            RecordShape.of(Reading.class)
                .fromJson(Wire.JSON.readTree("{\"count\":2.0,\"new\":1}"), false))
        .isEqualTo(new Reading(2, 0, null));
  }

  @Test
  void typeScriptSaysTheSame() {
    var api = new Api();
    api.answer(Everything.class, (session, request) -> List.of());
    api.answer(Cast.class, (session, request) -> Map.of());
    api.event(Wait.class);

    assertThat(api.typeScript())
        .contains(
            "Everything: { body: Everything; answer: (Colour | null)[] };",
            "answer: { [key: string]: Spell[] }",
            "export type Colour = 'RED' | 'BLUE';",
            "export type Spell = ({ type: 'Fire' } & Fire) | { type: 'Wait' };",
            "export interface Wait { [key: string]: never }",
            "  large: number;\n",
            "  huge: string;\n",
            "  scores: { [key: string]: number | null };\n  next?: Everything | null;\n}");
  }

  record Loose(List<Object> things) {}

  record Outer(Loose loose) {}

  record Peek() implements Request<List<?>> {}

  record Cast() implements Request<Map<String, ? extends List<? extends Spell>>> {}

  interface Elsewhere {
    record Fire() {}
  }

  @Test
  void whatCannotTravelIsRefusedWhenItIsDeclared() {
    var api = new Api();
    api.event(Fire.class);

    assertThatThrownBy(() -> api.event(Outer.class))
        .hasMessageStartingWith("In Loose.things, java.lang.Object cannot be sent.");
    assertThatThrownBy(() -> api.answer(Peek.class, (session, peek) -> List.of()))
        .hasMessageStartingWith("In the answer to Peek, java.lang.Object cannot be sent.");
    assertThatThrownBy(() -> api.event(Fire.class)).hasMessageContaining("declared twice");
    assertThatThrownBy(() -> api.event(Elsewhere.Fire.class)).hasMessageContaining("Rename one");
  }
}
