package io.sgs.engine.serial;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.lang.invoke.SerializedLambda;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Follows one parsed object as java.io would load it, and notes every failure, whereas a load stops
 * at the first. A value is <em>wanted</em> if a chain of fields that still exist leads to it.
 */
final class FitWalk {
  private record Visit(Object value, boolean wanted) {}

  private final Compatibility build;
  private final Compatibility.Findings found =
      new Compatibility.Findings(new TreeSet<>(), new TreeSet<>(), new HashSet<>());
  private final IdentityHashMap<Object, Boolean> wantedWhenSeen = new IdentityHashMap<>();
  private final Deque<Visit> pending = new ArrayDeque<>();

  FitWalk(Compatibility build) {
    this.build = build;
  }

  Compatibility.Findings over(Object root) throws IOException {
    add(root, true);
    while (!pending.isEmpty()) {
      Visit next = pending.pop();
      visit(next.value(), next.wanted());
    }
    return found;
  }

  private void add(@Nullable Object value, boolean wanted) {
    if (value != null && value.getClass().getNestHost() == Values.class) {
      Boolean before = wantedWhenSeen.get(value);
      if (before == null || (wanted && !before)) {
        wantedWhenSeen.put(value, wanted);
        pending.push(new Visit(value, wanted));
      }
    }
  }

  private void visit(Object value, boolean wanted) throws IOException {
    if (value instanceof Values.Instance object) {
      visitInstance(object, wanted);
    } else if (value instanceof Values.Contents contents) {
      if (contents.enumType() != null) {
        mention(contents.enumType(), wanted);
      }
      contents.items().forEach(item -> add(item, wanted));
    } else if (value instanceof Values.Elements array) {
      Class<?> type = mention(array.type(), wanted).type;
      for (Object item : array.items()) {
        add(item, wanted);
        if (type != null && !fits(item, type.getComponentType())) {
          misfit("An array of " + type.getComponentType().getTypeName(), item);
        }
      }
    } else if (value instanceof Values.Constant constant) {
      ClassFit fit = mention(constant.type(), wanted);
      if (fit.type != null && fit.faults.isEmpty() && !fit.constants.contains(constant.name())) {
        found.faults().add(fit.lostConstant(constant.name()));
      }
    } else if (value instanceof Values.ClassLiteral literal && literal.type() != null) {
      mention(literal.type(), wanted);
    }
  }

  private void visitInstance(Values.Instance object, boolean wanted) throws IOException {
    ClassFit own = mention(ownClass(object), wanted);
    if (own.instanceFault != null) {
      found.faults().add(own.instanceFault);
    }
    if (wanted && !own.substitutes) {
      found.addedFields().addAll(own.added);
    }
    for (Values.Level level : object.levels()) {
      ClassFit fit = mention(level.type(), false);
      boolean inherited =
          own.type != null && fit.type != null && fit.type.isAssignableFrom(own.type);
      for (int i = 0; i < level.fields().size(); i++) {
        Object value = level.fields().get(i);
        Class<?> type = inherited ? fit.fieldType(i) : null;
        if (own.type == SerializedLambda.class
            && value instanceof Values.ClassLiteral owner
            && build.isRenamed(owner.name())) {
          found.faults().add(ClassFit.lostLambda(owner.name()));
        }
        // The walk goes on below a missing class, so that the list is whole the first time.
        add(value, wanted && (type != null || own.type == null));
        if (type != null && !type.isPrimitive() && !fits(value, type)) {
          misfit("The field %s, now %s,".formatted(nameOf(level, i), type.getTypeName()), value);
        } else if (type == null && wanted && own.type != null && own.faults.isEmpty()) {
          found.droppedFields().add(nameOf(level, i));
        }
      }
      level.custom().forEach(item -> add(item, wanted && inherited && fit.readsCustomData));
    }
  }

  private ClassFit mention(Values.Described type, boolean wanted) throws IOException {
    ClassFit fit = build.fit(type.id());
    found.faults().addAll(fit.faults);
    if (wanted && fit.type == null && fit.faults.isEmpty()) {
      found.faults().add(fit.missing());
    }
    return fit;
  }

  private void misfit(String place, @Nullable Object value) {
    found.faults().add(place + " holds a " + Decoded.classOf(requireNonNull(value)));
  }

  private boolean fits(@Nullable Object value, Class<?> place) throws IOException {
    Class<?> type = value == null ? null : typeOf(value);
    return type == null || place.isAssignableFrom(type);
  }

  /** Returns the class that a value would have, or null if only a load would tell. */
  private @Nullable Class<?> typeOf(Object value) throws IOException {
    if (value instanceof Values.Instance object) {
      Values.Described own = ownClass(object);
      ClassFit fit = build.fit(own.id());
      boolean proxy = !own.name().equals(object.className());
      return proxy || fit.substitutes ? null : fit.type;
    } else if (value instanceof Values.Contents contents) {
      Container kind = contents.kind();
      return kind.isImmutable() ? kind.build(new Object[0]).getClass() : kind.type();
    } else if (value instanceof Values.Elements array) {
      return build.fit(array.type().id()).type;
    } else if (value instanceof Values.Constant constant) {
      return build.fit(constant.type().id()).type;
    } else if (value instanceof Values.Link) {
      return ObjectReference.class;
    }
    return value instanceof Values.ClassLiteral ? null : value.getClass();
  }

  private static Values.Described ownClass(Values.Instance object) {
    return object.levels().get(object.levels().size() - 1).type();
  }

  private static String nameOf(Values.Level level, int field) {
    return level.type().name() + "." + level.type().description().fields().get(field).name();
  }
}
