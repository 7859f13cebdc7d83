package io.sgs.engine.serial;

import com.google.common.base.Throwables;
import io.sgs.app.ManagerNotFoundException;
import io.sgs.app.TransactionNotActiveException;
import io.sgs.engine.runtime.EngineFailure;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a build of the game can load what is stored. Classes are compared with their
 * descriptions without being initialized; only a load runs game code. It writes nothing.
 */
public final class Compatibility {
  /**
   * The problems that loading one object would meet.
   *
   * @param faults each class, field and constant that stands in the way
   * @param droppedFields the fields whose stored values the build would discard
   * @param addedFields the fields that have no stored value
   */
  public record Findings(
      Set<String> faults, Set<String> droppedFields, Set<DeclaredField> addedFields) {}

  /** A field of one of the build's classes. */
  public record DeclaredField(Class<?> owner, String name) {}

  private static final ObjectSource NO_TRANSACTION =
      new ObjectSource() {
        @Override
        public Object get(long id) {
          throw new TransactionNotActiveException("The object is only being checked.");
        }

        @Override
        public void setSerializing(boolean serializing) {}
      };

  private final Decoder decoder;
  private final Renames renames;
  private final ClassTable classes;
  private final Serializer serializer;
  private final Map<Integer, ClassFit> fits = new ConcurrentHashMap<>();

  public Compatibility(ClassCatalog catalog, ClassLoader loader, Renames renames) {
    this.decoder = new Decoder(catalog);
    this.renames = renames;
    this.classes = new ClassTable(catalog, loader, renames);
    this.serializer = new Serializer(catalog, loader, renames, Integer.MAX_VALUE);
  }

  /**
   * Returns every reason why an object that mentions this description might not load. Usually there
   * is none.
   */
  public List<String> doubts(int classId) throws IOException {
    return fit(classId).doubts();
  }

  /** Returns the parts of this description whose contents the build does not look at. */
  public List<String> skips(int classId) throws IOException {
    return fit(classId).skips();
  }

  /** Whether the class is now a record, with a component that this description lacks. */
  public boolean gainsComponent(int classId) throws IOException {
    return fit(classId).added.stream().anyMatch(field -> field.owner().isRecord());
  }

  /**
   * Returns the build's class for a stored object, if that is a described class and still exists.
   */
  public @Nullable Class<?> rootType(byte[] bytes) throws IOException {
    int id = Decoder.rootClassId(bytes);
    return id > 0 ? fit(id).type : null;
  }

  /**
   * Examines an object by its classes' shapes. If that finds faults it tries a load, because a
   * class's own hooks may cope with them.
   */
  public Findings examine(Decoded object) throws IOException {
    Findings findings = new FitWalk(this).over(object.root);
    if (!findings.faults().isEmpty() && loads(object)) {
      findings.faults().clear();
    }
    return findings;
  }

  /** Loads a copy that belongs to no transaction. */
  public Object load(Decoded object) {
    return serializer.readOnly(object.bytes, NO_TRANSACTION);
  }

  private boolean loads(Decoded object) {
    try {
      load(object);
      return true;
    } catch (EngineFailure ofTheStore) {
      throw ofTheStore;
    } catch (RuntimeException failure) {
      return false;
    }
  }

  /** Whether a load failed only because a hook asked for a manager or followed a reference. */
  public static boolean neededTransaction(Throwable failure) {
    return Throwables.getCausalChain(failure).stream()
        .anyMatch(
            cause ->
                cause instanceof TransactionNotActiveException
                    || cause instanceof ManagerNotFoundException);
  }

  boolean isRenamed(String storedName) {
    return !renames.className(storedName).equals(storedName);
  }

  ClassFit fit(int id) throws IOException {
    ClassFit fit = fits.get(id);
    if (fit == null) {
      ClassDescription stored = decoder.described(id).description();
      fit =
          new ClassFit(
              stored, stored.superId() == 0 ? null : fit(stored.superId()), classes, renames);
      fits.put(id, fit);
    }
    return fit;
  }
}
