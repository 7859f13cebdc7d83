package io.sgs.conformance;

import static io.sgs.conformance.Transcript.JSON;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.sgs.conformance.Notation.Group;
import io.sgs.conformance.Notation.Item;
import io.sgs.conformance.Notation.Literal;
import io.sgs.conformance.Notation.Variable;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Makes and matches the bytes and the JSON of one run of a transcript. A variable is bound at its
 * first use: to its example if the runner says it, and to what came if the other side does.
 */
final class Patterns {
  private final JsonNode file;
  private final ToIntFunction<String> portOfNode;
  private Map<String, JsonNode> bound = new HashMap<>();

  Patterns(Transcript transcript, ToIntFunction<String> portOfNode) {
    this.file = transcript.file();
    this.portOfNode = portOfNode;
  }

  List<Item> parse(String notation) {
    return Notation.parse(notation, portOfNode);
  }

  /** The bytes of a text in the notation, or the frame that carries a JSON message. */
  String make(JsonNode pattern, JsonNode channel) {
    if (pattern.isTextual()) {
      return make(parse(pattern.asText()));
    }
    String head = channel.isMissingNode() ? "30" : "52 [" + channel.asText() + "]";
    return Notation.prefixed(make(parse(head)) + Notation.utf8(fill(pattern).toString()));
  }

  private String make(List<Item> items) {
    return items.stream().map(this::make).collect(Collectors.joining());
  }

  private String make(Item item) {
    if (item instanceof Group group) {
      return Notation.prefixed(make(group.items()));
    }
    return item instanceof Variable variable
        ? valueOf(variable.name()).asText()
        : ((Literal) item).bytes();
  }

  JsonNode fill(JsonNode pattern) {
    if (pattern.isArray()) {
      return JSON.createArrayNode().addAll(pattern.valueStream().map(this::fill).toList());
    } else if (pattern.isObject()) {
      ObjectNode filled = JSON.createObjectNode();
      pattern.forEachEntry((name, value) -> filled.set(name, fill(value)));
      return filled;
    }
    return pattern.asText().startsWith("$") ? valueOf(pattern.asText().substring(1)) : pattern;
  }

  private JsonNode valueOf(String name) {
    if (!bound.containsKey(name)) {
      bound.put(name, exampleOf(name));
    }
    return bound.get(name);
  }

  private JsonNode exampleOf(String name) {
    JsonNode notation = file.path("bytes").get(name);
    return notation != null
        ? TextNode.valueOf(make(parse(notation.asText())))
        : requireNonNull(file.path("values").get(name), () -> "$" + name + " has no example.");
  }

  /** A match that fails binds nothing. */
  boolean matchesBytes(List<Item> pattern, String bytes) {
    return attempt(() -> match(pattern, bytes));
  }

  boolean matchesJson(JsonNode pattern, JsonNode actual) {
    return attempt(() -> match(pattern, actual));
  }

  boolean matchesMessage(JsonNode pattern, String payload) {
    try {
      return matchesJson(pattern, JSON.readTree(Notation.bytes(payload)));
    } catch (IOException notJson) {
      return false;
    }
  }

  private boolean attempt(BooleanSupplier match) {
    var before = new HashMap<>(bound);
    boolean matches = match.getAsBoolean();
    if (!matches) {
      bound = before;
    }
    return matches;
  }

  private boolean match(List<Item> items, String bytes) {
    if (items.isEmpty()) {
      return bytes.isEmpty();
    } else if (items.get(0) instanceof Notation.Rest) {
      return true;
    }
    int size;
    boolean matches;
    if (items.get(0) instanceof Group group) {
      size = bytes.length() < 2 ? 2 : Notation.endOfPrefixed(bytes, 0);
      matches = size <= bytes.length() && match(group.items(), bytes.substring(2, size));
    } else if (items.get(0) instanceof Variable variable) {
      String name = variable.name();
      size = items.size() == 1 ? bytes.length() : exampleOf(name).asText().length();
      matches = size <= bytes.length() && bind(name, TextNode.valueOf(bytes.substring(0, size)));
    } else {
      String literal = make(items.get(0));
      size = literal.length();
      matches = bytes.startsWith(literal);
    }
    return matches && match(items.subList(1, items.size()), bytes.substring(size));
  }

  private boolean match(JsonNode pattern, JsonNode actual) {
    if (pattern.isArray()) {
      return actual.isArray()
          && actual.size() == pattern.size()
          && IntStream.range(0, pattern.size()).allMatch(i -> match(pattern.get(i), actual.get(i)));
    } else if (pattern.isObject()) {
      return actual.isObject()
          && pattern
              .propertyStream()
              .allMatch(field -> match(field.getValue(), orNull(actual, field.getKey())))
          && (pattern.has("...")
              || actual
                  .propertyStream()
                  .allMatch(field -> pattern.has(field.getKey()) || field.getValue().isNull()));
    } else if (pattern.isNumber()) {
      return actual.isNumber() && actual.decimalValue().compareTo(pattern.decimalValue()) == 0;
    }
    String text = pattern.asText();
    return text.startsWith("$")
        ? bind(text.substring(1), actual)
        : text.equals("*") || pattern.equals(actual);
  }

  private static JsonNode orNull(JsonNode object, String name) {
    return object.has(name) ? object.get(name) : NullNode.getInstance();
  }

  /** Two variables never have the same text, so a secret that should be new cannot be reused. */
  private boolean bind(String name, JsonNode value) {
    if (!bound.containsKey(name) && value.isTextual() && bound.containsValue(value)) {
      return false;
    }
    return bound.computeIfAbsent(name, first -> value).equals(value);
  }
}
