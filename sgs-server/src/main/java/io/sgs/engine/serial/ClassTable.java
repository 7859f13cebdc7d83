package io.sgs.engine.serial;

import java.io.IOException;
import java.io.ObjectStreamClass;
import java.io.StreamCorruptedException;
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
  private final Map<Class<?>, LocalClass> byType = new ConcurrentHashMap<>();
  private final Map<Integer, StoredClass> byId = new ConcurrentHashMap<>();

  /**
   * Stands in for {@link #byId} at low ids. Races are harmless, as the entries have only final
   * fields.
   */
  private final @Nullable StoredClass[] index = new StoredClass[INDEXED_IDS];

  ClassTable(ClassCatalog catalog, ClassLoader loader) {
    this.catalog = catalog;
    this.loader = loader;
  }

  ClassLoader loader() {
    return loader;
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
      default -> Class.forName(name, false, loader);
    };
  }

  private StoredClass match(int id) throws IOException {
    byte[] bytes = id > 0 ? catalog.description(id) : null;
    if (bytes == null) {
      throw new StreamCorruptedException("the store has no class description " + id);
    }
    var description = ClassDescription.decode(bytes);
    StoredClass parent = description.superId() == 0 ? null : stored(description.superId());
    LocalClass local;
    try {
      local = local(load(description.name()));
    } catch (ClassNotFoundException missing) {
      // Not yet a failure: its instances may all sit in fields that have been dropped.
      return new StoredClass(
          id, description, parent, null, false, OldDescriptor.of(description, description.uid()));
    }
    ClassDescription now = local.describe(description.superId());
    if (now.equals(description) && isCurrent(parent, local.serializableSuperclass())) {
      return new StoredClass(id, description, parent, local, true, local.descriptor);
    }
    // Only a UID that the game declared, both then and now, can refuse old data.
    boolean versioned =
        description.has(ClassDescription.DECLARES_UID) && now.has(ClassDescription.DECLARES_UID);
    long uid = versioned ? description.uid() : local.descriptor.getSerialVersionUID();
    ObjectStreamClass descriptor = OldDescriptor.of(description, uid);
    return new StoredClass(id, description, parent, local, false, descriptor);
  }

  private static boolean isCurrent(@Nullable StoredClass stored, @Nullable Class<?> type) {
    if (stored == null || type == null) {
      return stored == null && type == null;
    }
    return stored.current() && stored.description().name().equals(type.getName());
  }
}
