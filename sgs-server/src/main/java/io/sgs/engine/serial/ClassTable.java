package io.sgs.engine.serial;

import static java.io.ObjectStreamConstants.SC_WRITE_METHOD;

import java.io.IOException;
import java.io.ObjectStreamClass;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Maps the game's classes to catalog ids and back, asking the catalog once for each. Thread-safe,
 * and holds no lock while the catalog blocks or a class initializes.
 */
final class ClassTable {
  private static final int INDEXED_IDS = 4096;

  private final ClassCatalog catalog;
  private final ClassLoader loader;
  private final Renames renames;
  private final Map<Class<?>, LocalClass> byType = new ConcurrentHashMap<>();
  private final Map<Integer, StoredClass> byId = new ConcurrentHashMap<>();

  /**
   * A faster copy of {@link #byId} for low ids. Races are harmless, because the entries have only
   * final fields.
   */
  private final @Nullable StoredClass[] index = new StoredClass[INDEXED_IDS];

  private volatile boolean skippedFields;

  ClassTable(ClassCatalog catalog, ClassLoader loader, Renames renames) {
    this.renames = renames;
    this.catalog = catalog;
    this.loader = loader;
  }

  ClassLoader loader() {
    return loader;
  }

  ClassCatalog catalog() {
    return catalog;
  }

  /** Whether any description met so far has something {@linkplain StoredClass#skipped skipped}. */
  boolean hasSkippedFields() {
    return skippedFields;
  }

  LocalClass local(Class<?> type) {
    LocalClass known = byType.get(type);
    if (known != null) {
      return known;
    }
    var made = new LocalClass(type);
    return Objects.requireNonNullElse(byType.putIfAbsent(type, made), made);
  }

  int idOf(LocalClass local) throws IOException {
    int id = local.id;
    if (id == 0) {
      Class<?> parent = local.serializableSuperclass();
      id = catalog.idOf(local.describe(parent == null ? 0 : idOf(local(parent))).encode());
      local.id = id;
    }
    return id;
  }

  StoredClass stored(int id) throws IOException {
    boolean indexed = id >= 0 && id < INDEXED_IDS;
    StoredClass stored = indexed ? index[id] : byId.get(id);
    if (stored == null) {
      stored = match(id);
      if (indexed) {
        index[id] = stored;
      } else {
        byId.put(id, stored);
      }
    }
    return stored;
  }

  Class<?> load(String name) throws ClassNotFoundException {
    return switch (name) {
      case "boolean" -> boolean.class;
      case "byte" -> byte.class;
      case "char" -> char.class;
      case "short" -> short.class;
      case "int" -> int.class;
      case "long" -> long.class;
      case "float" -> float.class;
      case "double" -> double.class;
      case "void" -> void.class;
      default -> Class.forName(renames.className(name), false, loader);
    };
  }

  private StoredClass match(int id) throws IOException {
    ClassDescription asStored = ClassDescription.read(catalog, id);
    ClassDescription description = renames.apply(asStored);
    StoredClass parent = description.superId() == 0 ? null : stored(description.superId());
    LocalClass local;
    try {
      local = local(load(description.name()));
    } catch (ClassNotFoundException missing) {
      // A missing class is not yet a failure, because its instances may all sit in fields that have
      // been dropped.
      ObjectStreamClass descriptor = OldDescriptor.of(description, description.uid());
      return new StoredClass(
          id, description, parent, null, false, descriptor, null, List.of(), null);
    }
    Class<?> type = local.type;
    boolean current =
        local.describe(description.superId()).equals(asStored)
            && isCurrent(parent, local.serializableSuperclass());
    ObjectStreamClass descriptor = local.descriptor;
    Layout layout = local.layout;
    if (!current) {
      long uid = description.refuses(type) ? description.uid() : descriptor.getSerialVersionUID();
      descriptor = OldDescriptor.of(description, uid);
      layout = layout == null ? null : layout.forShape(type, description, parent);
    }
    String skipped = current ? null : skipped(description, parent, local);
    if (skipped != null) {
      skippedFields = true;
    }
    return new StoredClass(
        id,
        description,
        parent,
        type,
        current,
        descriptor,
        layout,
        constants(description, type),
        skipped);
  }

  /**
   * Describes stored data that the class has no place for, or returns null. A superclass that the
   * class still has is checked by its own entry.
   */
  private static @Nullable String skipped(
      ClassDescription stored, @Nullable StoredClass parent, LocalClass local) {
    for (ClassDescription.Member field : stored.fields()) {
      if (local.descriptor.getField(field.name()) == null) {
        return "the field " + stored.name() + "." + field.name();
      }
    }
    if (stored.has(SC_WRITE_METHOD) && !Hooks.hasWriteObject(local.type)) {
      return "what " + stored.name() + ".writeObject adds";
    }
    for (StoredClass above = parent; above != null; above = above.parent()) {
      boolean inherited = above.type() != null && above.type().isAssignableFrom(local.type);
      if (!inherited && !above.description().fields().isEmpty()) {
        return "the fields of " + above.description().name();
      }
    }
    return null;
  }

  private static List<@Nullable Object> constants(ClassDescription description, Class<?> type) {
    if (!type.isEnum()) {
      return List.of();
    }
    var byName = new HashMap<String, Object>();
    for (Object constant : type.getEnumConstants()) {
      byName.put(((Enum<?>) constant).name(), constant);
    }
    var constants = new ArrayList<@Nullable Object>();
    description.constants().forEach(name -> constants.add(byName.get(name)));
    return constants;
  }

  private static boolean isCurrent(@Nullable StoredClass stored, @Nullable Class<?> type) {
    if (stored == null || type == null) {
      return stored == null && type == null;
    }
    return stored.current() && stored.description().name().equals(type.getName());
  }
}
