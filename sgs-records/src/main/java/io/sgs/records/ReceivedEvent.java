package io.sgs.records;

import com.fasterxml.jackson.databind.JsonNode;

/** An event as a client gets it, before it is made into a record. */
public final class ReceivedEvent {
  private final JsonNode message;

  ReceivedEvent(JsonNode message) {
    this.message = message;
  }

  /** The simple name of the record that the game sent. */
  public String name() {
    return message.path("event").asText();
  }

  /**
   * Reads it as a record, whatever its name. Fields that the record lacks are ignored, and missing
   * ones are null or zero.
   *
   * @throws IllegalArgumentException if a field is of another type, or has an enum constant or a
   *     union's case that the record lacks
   */
  public <E extends Record> E as(Class<E> type) {
    RecordShape shape = RecordShape.of(type);
    try {
      return type.cast(shape.fromJson(message.path("body"), false));
    } catch (RuntimeException unreadable) {
      throw new IllegalArgumentException(
          Mismatch.explainUnreadable("the event " + name(), unreadable), unreadable);
    }
  }

  @Override
  public String toString() {
    return name() + " " + message.path("body");
  }
}
