package io.sgs.engine.serial;

import static java.io.ObjectStreamConstants.SC_ENUM;
import static java.io.ObjectStreamConstants.SC_EXTERNALIZABLE;
import static java.io.ObjectStreamConstants.SC_SERIALIZABLE;
import static java.util.Objects.requireNonNull;

import io.sgs.engine.serial.Compatibility.DeclaredField;
import java.io.Externalizable;
import java.io.IOException;
import java.io.InvalidClassException;
import java.io.Serializable;
import java.lang.invoke.MethodType;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Works out how one class description fits a build of the game, by java.io's rules. Each fault and
 * risk is a sentence for the operator, with no full stop.
 */
final class ClassFit {
  /**
   * The build's class, or null if it lacks one. That is a fault only where an instance is still
   * wanted.
   */
  @Nullable Class<?> type;

  /** The faults that stop the loading of any object that mentions the class. */
  final List<String> faults = new ArrayList<>();

  /** The fault, if any, that stops the loading of an instance of exactly this class. */
  @Nullable String instanceFault;

  /** The changes that stop the loading of some values and not others. */
  final List<String> risks = new ArrayList<>();

  /** The present type of each stored field; null if its value is dropped. */
  final List<@Nullable Class<?>> fieldTypes = new ArrayList<>();

  /** The present fields, inherited ones too, that an instance has no stored value for. */
  final Set<DeclaredField> added = new HashSet<>();

  /** The present fields, inherited ones too, that an instance has a stored value for. */
  private final Set<DeclaredField> filled = new HashSet<>();

  boolean readsCustomData;
  boolean substitutes;
  List<String> constants = List.of();

  private final ClassDescription stored;

  ClassFit(ClassDescription stored, @Nullable ClassFit parent, ClassTable classes, Renames renames)
      throws IOException {
    this.stored = stored;
    try {
      Class<?> found = classes.load(stored.name());
      type = found;
      if (parent != null) {
        filled.addAll(parent.filled);
      }
      compare(found, renames.apply(stored), classes);
      if (found == SerializedLambda.class) {
        renames.classes().keySet().forEach(former -> risks.add(lostLambda(former)));
      }
      if (parent != null && parent.type != null && !parent.type.isAssignableFrom(found)) {
        risks.add("%s no longer extends %s".formatted(stored.name(), parent.type.getName()));
      }
    } catch (ClassNotFoundException absent) {
      type = null;
    } catch (InvalidClassException ambiguous) {
      faults.add(requireNonNull(ambiguous.getMessage()));
    } catch (LinkageError broken) {
      faults.add("%s cannot be loaded (%s)".formatted(stored.name(), broken));
    }
  }

  String missing() {
    return "The class " + stored.name() + " is missing";
  }

  String lostConstant(String name) {
    return "The constant %s.%s is missing".formatted(stored.name(), name);
  }

  /** The compiler ties a lambda to its class's name, in code that no declaration can change. */
  static String lostLambda(String owner) {
    return "A lambda of %s cannot follow the renaming of its class".formatted(owner);
  }

  @Nullable Class<?> fieldType(int index) {
    return index < fieldTypes.size() ? fieldTypes.get(index) : null;
  }

  /** Returns every reason why an object that mentions the class might not load. */
  List<String> doubts() {
    var all = new ArrayList<>(faults);
    all.addAll(risks);
    if (type == null) {
      all.add(missing());
    }
    if (instanceFault != null) {
      all.add(instanceFault);
    }
    return all;
  }

  /** Returns the places where this build skips what was stored, and so forgives a missing class. */
  List<String> skips() {
    var all = new ArrayList<String>();
    for (int i = 0; i < stored.fields().size(); i++) {
      if (fieldType(i) == null) {
        all.add(stored.fields().get(i).name());
      }
    }
    if (!readsCustomData) {
      all.add("@data");
    }
    all.addAll(risks);
    return all;
  }

  private void compare(Class<?> found, ClassDescription renamed, ClassTable classes)
      throws IOException {
    String was =
        kind(stored.has(SC_ENUM), stored.has(SC_EXTERNALIZABLE), stored.has(SC_SERIALIZABLE));
    String is =
        kind(
            Enum.class.isAssignableFrom(found),
            Externalizable.class.isAssignableFrom(found),
            Serializable.class.isAssignableFrom(found));
    if (stored.flags() == 0 || found.isArray()) {
      return; // Such a class has no fields, and needs only to exist.
    }
    if (!was.equals(is)) {
      faults.add("%s was %s and is now %s".formatted(stored.name(), was, is));
    } else if (stored.has(SC_ENUM)) {
      constants = ClassDeclarations.constants(found);
      stored.constants().stream()
          .filter(name -> !constants.contains(name))
          .forEach(name -> risks.add(lostConstant(name)));
    } else {
      compareClass(found);
      Map<String, Class<?>> present = ClassDeclarations.storedFields(found);
      for (ClassDescription.Member field : renamed.fields()) {
        Class<?> now = present.get(field.name());
        fieldTypes.add(now);
        filled.add(new DeclaredField(found, field.name()));
        if (now != null && !now.descriptorString().equals(field.type())) {
          compareField(field, now, classes);
        }
      }
      if (!stored.has(SC_EXTERNALIZABLE)) {
        findAdded(found);
      }
    }
  }

  /** The JDK's own classes, which have no loader, look after their added fields. */
  private void findAdded(Class<?> found) {
    for (Class<?> owner = found;
        owner != null && owner.getClassLoader() != null;
        owner = owner.getSuperclass()) {
      for (String name : ClassDeclarations.storedFields(owner).keySet()) {
        added.add(new DeclaredField(owner, name));
      }
    }
    added.removeAll(filled);
  }

  private void compareClass(Class<?> found) throws IOException {
    readsCustomData = stored.has(SC_EXTERNALIZABLE) || Hooks.hasReadObject(found);
    substitutes = Hooks.substitutes(found);
    Long uid = stored.has(ClassDescription.DECLARES_UID) ? ClassDeclarations.uid(found) : null;
    if (uid != null && uid != stored.uid() && !found.isRecord()) {
      faults.add(
          "%s had the serialVersionUID %d and now has %d"
              .formatted(stored.name(), stored.uid(), uid));
    }
    if (stored.has(ClassDescription.ABSTRACT)) {
      return;
    }
    if (Modifier.isAbstract(found.getModifiers())) {
      instanceFault = stored.name() + " is now abstract";
    } else if (found.getClassLoader() != null && !ClassDeclarations.hasConstructor(found)) {
      instanceFault = stored.name() + " lacks the no-argument constructor that loading it needs";
    }
  }

  private void compareField(ClassDescription.Member field, Class<?> now, ClassTable classes) {
    Class<?> was = resolve(field.type(), classes.loader());
    String change =
        "The field %s.%s was %s and is now %s"
            .formatted(
                stored.name(),
                field.name(),
                was == null ? field.type() : was.getTypeName(),
                now.getTypeName());
    if (field.isPrimitive() || now.isPrimitive()) {
      faults.add(change);
    } else if (was == null || !now.isAssignableFrom(was)) {
      risks.add(change);
    }
  }

  private static @Nullable Class<?> resolve(String descriptor, ClassLoader loader) {
    try {
      return MethodType.fromMethodDescriptorString("()" + descriptor, loader).returnType();
    } catch (TypeNotPresentException absent) {
      return null;
    }
  }

  private static String kind(boolean isEnum, boolean external, boolean serializable) {
    if (isEnum) {
      return "an enum";
    }
    return external ? "Externalizable" : serializable ? "Serializable" : "not Serializable";
  }
}
