package io.sgs.app.util;

import static org.assertj.core.api.Assertions.assertThat;

import io.sgs.app.ChannelManager;
import io.sgs.app.DataManager;
import io.sgs.app.ManagedObject;
import io.sgs.app.ManagedObjectRemoval;
import io.sgs.app.ManagedReference;
import io.sgs.app.ManagerNotFoundException;
import io.sgs.app.ObjectNotFoundException;
import io.sgs.app.PeriodicTaskHandle;
import io.sgs.app.Task;
import io.sgs.app.TaskManager;
import io.sgs.internal.InternalContext;
import io.sgs.internal.ManagerLocator;
import java.io.Serializable;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Managers such as a game's unit test would write: no server, no transactions, no copying. */
final class MockManagers
    implements ManagerLocator, DataManager, TaskManager, BeforeEachCallback, AfterEachCallback {
  private final IdentityHashMap<Object, Reference<?>> references = new IdentityHashMap<>();
  private final Map<String, Reference<?>> bindings = new HashMap<>();
  private final Queue<Task> tasks = new ArrayDeque<>();
  private ManagerLocator displaced;
  private int objects;

  /** The objects loaded, and those marked for update, since a test last emptied these. */
  final Set<Object> read = Collections.newSetFromMap(new IdentityHashMap<>());

  final Set<Object> written = Collections.newSetFromMap(new IdentityHashMap<>());
  boolean tracing;

  @Override
  public void beforeEach(ExtensionContext context) {
    try {
      displaced = InternalContext.getManagerLocator();
    } catch (IllegalStateException unset) {
      displaced = null;
    }
    InternalContext.setManagerLocator(this);
  }

  @Override
  public void afterEach(ExtensionContext context) {
    InternalContext.setManagerLocator(displaced);
  }

  int objects() {
    return objects;
  }

  /** Runs tasks until there are none, and returns how many ran. */
  int runTasks() {
    int runs = 0;
    for (; !tasks.isEmpty(); runs++) {
      try {
        tasks.remove().run();
      } catch (Exception e) {
        throw new AssertionError(e);
      }
    }
    return runs;
  }

  @Override
  @SuppressWarnings("unchecked")
  public <T> ManagedReference<T> createReference(T object) {
    assertThat(object instanceof ManagedObject && object instanceof Serializable).isTrue();
    var reference = (Reference<T>) references.get(object);
    if (reference == null) {
      reference = new Reference<>(object, references.size());
      references.put(object, reference);
      objects++;
    }
    reference.get();
    return reference;
  }

  @Override
  public void removeObject(Object object) {
    var reference = (Reference<?>) createReference(object);
    if (object instanceof ManagedObjectRemoval removal) {
      removal.removingObject();
    }
    markForUpdate(object);
    reference.removed = true;
    objects--;
  }

  @Override
  public void markForUpdate(Object object) {
    if (references.containsKey(object)) {
      references.get(object).get();
      if (tracing) {
        written.add(object);
      }
    }
  }

  @Override
  public BigInteger getObjectId(Object object) {
    return createReference(object).getId();
  }

  @Override
  public ManagedObject getBinding(String name) {
    return (ManagedObject) bindings.get(name).get();
  }

  @Override
  public ManagedObject getBindingForUpdate(String name) {
    return getBinding(name);
  }

  @Override
  public void setBinding(String name, Object object) {
    bindings.put(name, (Reference<?>) createReference(object));
  }

  @Override
  public void removeBinding(String name) {
    bindings.remove(name);
  }

  @Override
  public String nextBoundName(String name) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void scheduleTask(Task task) {
    tasks.add(task);
  }

  @Override
  public void scheduleTask(Task task, long delay) {
    throw new UnsupportedOperationException();
  }

  @Override
  public PeriodicTaskHandle schedulePeriodicTask(Task task, long delay, long period) {
    throw new UnsupportedOperationException();
  }

  @Override
  public boolean shouldContinue() {
    return objects % 50 != 0;
  }

  @Override
  public DataManager getDataManager() {
    return this;
  }

  @Override
  public TaskManager getTaskManager() {
    return this;
  }

  @Override
  public ChannelManager getChannelManager() {
    throw new UnsupportedOperationException();
  }

  @Override
  public <T> T getManager(Class<T> type) {
    throw new ManagerNotFoundException(type.getName());
  }

  private final class Reference<T> implements ManagedReference<T>, Serializable {
    private final T object;
    private final int id;
    private boolean removed;

    Reference(T object, int id) {
      this.object = object;
      this.id = id;
    }

    @Override
    public T get() {
      if (removed) {
        throw new ObjectNotFoundException("Object " + id + " has been removed.");
      }
      if (tracing) {
        read.add(object);
      }
      return object;
    }

    @Override
    public T getForUpdate() {
      markForUpdate(object);
      return get();
    }

    @Override
    public BigInteger getId() {
      return BigInteger.valueOf(id);
    }
  }
}
