package io.sgs.records;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import io.sgs.wire.schema.Schema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The requests that one kind of caller may make, by their present and former names. Players and the
 * back office each have their own, so neither can reach the other's.
 *
 * @param <C> what a handler is told of its caller
 */
final class Routes<C> {
  private static final Pattern SIMPLE_NAME =
      Pattern.compile("\\p{javaJavaIdentifierStart}\\p{javaJavaIdentifierPart}*");

  /** A request that has been declared. A handler of one with no answer returns null. */
  record Route<C>(RequestShape shape, BiFunction<C, Object, @Nullable Object> handler) {
    String name() {
      return shape.body().name();
    }

    JsonNode run(C caller, JsonNode json) {
      Object body;
      try {
        body = shape.body().fromJson(json, true);
      } catch (Mismatch mismatch) {
        throw badRequest(mismatch);
      }
      Object result = handler.apply(caller, body);
      Slot answer = shape.answer();
      return answer == null ? NullNode.getInstance() : answer.toJson(result, true);
    }
  }

  private final Declarations declarations;
  private final Map<String, Route<C>> routes = new HashMap<>();
  private final Map<String, Schema.Request> described = new TreeMap<>();

  Routes(Declarations declarations) {
    this.declarations = declarations;
  }

  static Refusal badRequest(Mismatch mismatch) {
    return new Refusal(Wire.BAD_REQUEST, mismatch.getMessage(), mismatch.path());
  }

  void add(Class<?> type, BiFunction<C, Object, @Nullable Object> handler) {
    declarations.checkOpen(type.getSimpleName());
    RequestShape shape = RequestShape.of(type);
    var route = new Route<C>(shape, handler);
    FormerName former = type.getAnnotation(FormerName.class);
    List<String> formerNames = former == null ? List.of() : List.of(former.value());
    Slot answer = shape.answer();
    var request =
        new Schema.Request(
            formerNames,
            shape.body().describe(declarations),
            answer == null ? null : answer.describe(declarations));
    if (described.putIfAbsent(route.name(), request) != null) {
      throw Declarations.twice(route.name());
    }
    claim(route.name(), route);
    for (String name : formerNames) {
      if (!SIMPLE_NAME.matcher(name).matches()) {
        throw new IllegalArgumentException(
            "The @FormerName of %s has '%s'. Give the simple name that the record had."
                .formatted(route.name(), name));
      }
      claim(name, route);
    }
  }

  private void claim(String name, Route<C> route) {
    Route<C> other = routes.putIfAbsent(name, route);
    if (other != null) {
      throw new IllegalArgumentException(
          "The name %s would lead to both %s and %s. Remove it from a @FormerName."
              .formatted(name, other.name(), route.name()));
    }
  }

  @Nullable Route<C> find(String name) {
    return routes.get(name);
  }

  Map<String, Schema.Request> describe() {
    return described;
  }
}
