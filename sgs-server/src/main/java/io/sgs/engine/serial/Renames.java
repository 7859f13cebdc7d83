package io.sgs.engine.serial;

import java.io.InvalidClassException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;

/**
 * The former names of a game's classes and fields. They are applied to class descriptions, once
 * each, so loading an object costs no more for them.
 *
 * @param classes former name to present name
 * @param fields by the present name of a class, each former field name to the present one
 */
public record Renames(Map<String, String> classes, Map<String, Map<String, String>> fields) {
  public static final Renames NONE = new Renames(Map.of(), Map.of());

  /** Whether a class, leaving its superclasses aside, stores a field of this name. */
  public static boolean isStored(Class<?> owner, String field) {
    return ClassDeclarations.storedFields(owner).containsKey(field);
  }

  /**
   * Returns the present name for a stored one, in the form that {@code Class.getName} gives. Nested
   * classes follow their outer class.
   */
  String className(String stored) {
    if (stored.startsWith("[")) {
      return descriptor(stored.replace('.', '/')).replace('/', '.');
    }
    for (int end = stored.length(); end > 0; end = stored.lastIndexOf('$', end - 1)) {
      String renamed = classes.get(stored.substring(0, end));
      if (renamed != null) {
        return renamed + stored.substring(end);
      }
    }
    return stored;
  }

  /** Returns the description under today's names, with its fields still in their stored order. */
  ClassDescription apply(ClassDescription stored) throws InvalidClassException {
    String name = className(stored.name());
    Map<String, String> renamed = fields.getOrDefault(name, Map.of());
    var members = new ArrayList<ClassDescription.Member>();
    var storedNames = new HashMap<String, String>();
    for (ClassDescription.Member field : stored.fields()) {
      String present = renamed.getOrDefault(field.name(), field.name());
      String rival = storedNames.put(present, field.name());
      if (rival != null) {
        throw new InvalidClassException(
            "%s was stored with both %s and %s, which are now both declared to be %s"
                .formatted(stored.name(), rival, field.name(), present));
      }
      members.add(new ClassDescription.Member(present, descriptor(field.type())));
    }
    return new ClassDescription(
        name, stored.flags(), stored.uid(), stored.superId(), members, stored.constants());
  }

  private String descriptor(String type) {
    if (!type.endsWith(";")) {
      return type;
    }
    int start = type.indexOf('L') + 1;
    String name = type.substring(start, type.length() - 1).replace('/', '.');
    return type.substring(0, start) + className(name).replace('.', '/') + ";";
  }
}
