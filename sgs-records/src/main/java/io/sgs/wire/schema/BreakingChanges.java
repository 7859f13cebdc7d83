package io.sgs.wire.schema;

import io.sgs.wire.schema.Definition.Case;
import io.sgs.wire.schema.Definition.Enumeration;
import io.sgs.wire.schema.Definition.Field;
import io.sgs.wire.schema.Definition.Struct;
import io.sgs.wire.schema.Definition.Union;
import io.sgs.wire.schema.Type.Kind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds what a new build breaks for the clients of an old one.
 *
 * <p>Every value that the writer may write must be one that the reader can read. For a request the
 * writer is the old client, and for all else it is the new server. Types are compared by their
 * structure, since a type's name does not travel. Each pair of named types is compared once in each
 * direction, which ends recursion, and reports a break only at the first path that reaches it.
 */
public final class BreakingChanges {
  /** What an old client does with a value. */
  private enum Direction {
    SENT,
    RECEIVED
  }

  private record Visit(@Nullable String was, @Nullable String now, Direction direction) {}

  /** For each kind, the other kinds that hold all of its values exactly. */
  private static final Map<Kind, Set<Kind>> WIDER =
      Map.of(
          Kind.INT8, Set.of(Kind.INT16, Kind.INT32, Kind.INT64, Kind.FLOAT32, Kind.FLOAT64),
          Kind.INT16, Set.of(Kind.INT32, Kind.INT64, Kind.FLOAT32, Kind.FLOAT64),
          Kind.INT32, Set.of(Kind.INT64, Kind.FLOAT64),
          Kind.INT64, Set.of(Kind.FLOAT64),
          Kind.FLOAT32, Set.of(Kind.FLOAT64),
          Kind.BIG_INTEGER, Set.of(Kind.STRING),
          Kind.UUID, Set.of(Kind.STRING),
          Kind.INSTANT, Set.of(Kind.STRING));

  private final Schema old;
  private final Schema current;
  private final Set<Visit> visited = new HashSet<>();
  private final List<String> breaks = new ArrayList<>();

  private BreakingChanges(Schema old, Schema current) {
    this.old = old;
    this.current = current;
  }

  /** Returns a line for each break, which starts with its path. */
  public static List<String> between(Schema old, Schema current) {
    var changes = new BreakingChanges(old, current);
    changes.compareRequests("", old.requests(), current.requests());
    changes.compareReceived("event", old.events(), current.events());
    changes.compareReceived("mirror", old.mirrors(), current.mirrors());
    changes.compareRequests("back-office ", old.backOffice(), current.backOffice());
    old.rooms().forEach(changes::compareRoom);
    return changes.breaks;
  }

  private void compareRoom(String name, RoomSchema before) {
    RoomSchema after = current.rooms().get(name);
    if (after == null) {
      report("room " + name, "It is gone from sgs.app.rooms, and old clients expect it.");
    } else {
      new RoomBreakingChanges(before, after, this::report).compare("room " + name);
    }
  }

  private void compareRequests(
      String prefix, Map<String, Schema.Request> was, Map<String, Schema.Request> now) {
    var routes = new LinkedHashMap<>(now);
    now.values().forEach(each -> each.formerNames().forEach(name -> routes.put(name, each)));
    was.forEach(
        (name, before) -> {
          Schema.Request after = routes.get(name);
          String request = prefix + "request " + name;
          if (after == null) {
            report(request, "It is gone. If it was renamed, give its record a @FormerName.");
            return;
          }
          compare(request, before.body(), after.body(), Direction.SENT);
          String answer = prefix + "answer " + name;
          if (before.answer() != null && after.answer() == null) {
            report(answer, "It is gone, and old clients expect " + before.answer().label() + ".");
          } else if (before.answer() != null && after.answer() != null) {
            compare(answer, before.answer(), after.answer(), Direction.RECEIVED);
          }
        });
  }

  private void compareReceived(String what, Map<String, Type> was, Map<String, Type> now) {
    was.forEach(
        (name, before) -> {
          Type after = now.get(name);
          if (after == null) {
            report(what + " " + name, "It is gone, and old clients expect it.");
          } else {
            compare(what + " " + name, before, after, Direction.RECEIVED);
          }
        });
  }

  private void compare(String path, Type was, Type now, Direction direction) {
    boolean sent = direction == Direction.SENT;
    if (sent && was.nullable() && !now.nullable()) {
      report(path, "It is now required, and old clients may send null or leave it out.");
    } else if (!sent && now.nullable() && !was.nullable()) {
      report(path, "It may now be null, which old clients do not expect.");
    }
    if (was.kind() != now.kind()) {
      if (!(sent ? widens(old, was, now) : widens(current, now, was))) {
        reportChangedType(path, was, now, direction);
      }
    } else if (was.of() != null) {
      compare(path + "[]", was.element(), now.element(), direction);
    } else if (was.name() != null && visited.add(new Visit(was.name(), now.name(), direction))) {
      compareNamed(path, was, now, direction);
    }
  }

  private static boolean widens(Schema writer, Type written, Type read) {
    return WIDER.getOrDefault(written.kind(), Set.of()).contains(read.kind())
        || (writer.definitionOf(written) instanceof Enumeration && read.kind() == Kind.STRING);
  }

  private void compareNamed(String path, Type was, Type now, Direction direction) {
    Definition before = old.definitionOf(was);
    Definition after = current.definitionOf(now);
    if (before instanceof Struct first && after instanceof Struct second) {
      compareFields(path, first.fields(), second.fields(), direction);
    } else if (before instanceof Enumeration first && after instanceof Enumeration second) {
      compareChoices(path, "constant", first.constants(), second.constants(), direction);
    } else if (before instanceof Union first && after instanceof Union second) {
      compareCases(path, first.cases(), second.cases(), direction);
    } else {
      report(path, "It was %s, and is now %s.".formatted(sortOf(before), sortOf(after)));
    }
  }

  private static String sortOf(@Nullable Definition definition) {
    return definition instanceof Struct
        ? "a record"
        : definition instanceof Union ? "a sealed interface" : "an enum";
  }

  /** The server refuses a field that it does not know, and a client ignores one. */
  private void compareFields(String path, List<Field> was, List<Field> now, Direction direction) {
    boolean sent = direction == Direction.SENT;
    var unmatched = new LinkedHashMap<String, Type>();
    now.forEach(field -> unmatched.put(field.name(), field.type()));
    for (Field field : was) {
      Type after = unmatched.remove(field.name());
      if (after != null) {
        compare(path + "." + field.name(), field.type(), after, direction);
      } else {
        report(
            path + "." + field.name(),
            sent
                ? "It is gone, so a request that has it is refused."
                : "It is gone, and old clients expect it.");
      }
    }
    unmatched.forEach(
        (name, type) -> {
          if (sent && !type.nullable()) {
            report(
                path + "." + name,
                "It is new and required, and old clients do not send it. Mark it @Nullable.");
          }
        });
  }

  private void compareCases(String path, List<Case> was, List<Case> now, Direction direction) {
    compareChoices(path, "case", namesOf(was), namesOf(now), direction);
    for (Case before : was) {
      for (Case after : now) {
        if (!before.name().equals(after.name())) {
          continue;
        }
        String inCase = path + "(" + before.name() + ")";
        if (before.body() != null && after.body() != null) {
          compare(inCase, before.body(), after.body(), direction);
        } else {
          compareFields(inCase, fieldsOf(old, before), fieldsOf(current, after), direction);
        }
      }
    }
  }

  private static List<String> namesOf(List<Case> cases) {
    return cases.stream().map(Case::name).toList();
  }

  private static List<Field> fieldsOf(Schema schema, Case choice) {
    return choice.body() != null && schema.definitionOf(choice.body()) instanceof Struct struct
        ? struct.fields()
        : List.of();
  }

  private void compareChoices(
      String path, String what, List<String> was, List<String> now, Direction direction) {
    boolean sent = direction == Direction.SENT;
    for (String name : sent ? was : now) {
      if (!(sent ? now : was).contains(name)) {
        String change =
            sent
                ? "is gone, and old clients may send it"
                : "is new, and old clients do not know it";
        report(path, "The %s %s %s.".formatted(what, name, change));
      }
    }
  }

  private void reportChangedType(String path, Type was, Type now, Direction direction) {
    String effect =
        direction == Direction.SENT
            ? "old clients may send what does not fit"
            : "old clients may get what they cannot read";
    report(path, "It was %s and is now %s, so %s.".formatted(was.label(), now.label(), effect));
  }

  private void report(String path, String sentence) {
    breaks.add(path + ": " + sentence);
  }
}
