package io.sgs.engine.boot;

import io.sgs.app.ChannelManager;
import io.sgs.app.CurrentServer;
import io.sgs.app.DataManager;
import io.sgs.app.Jobs;
import io.sgs.app.ManagerNotFoundException;
import io.sgs.app.TaskManager;
import io.sgs.auth.PasswordAccounts;
import io.sgs.engine.session.OnlineNames;
import io.sgs.engine.store.Space;
import io.sgs.engine.txn.Locals;
import io.sgs.engine.txn.ObjectManager;
import io.sgs.engine.txn.Transaction;
import io.sgs.internal.ManagerLocator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** One engine's managers. Inside a transaction, that transaction's engine answers instead. */
final class Managers implements ManagerLocator {
  private static final DataManager DATA = new ObjectManager(Space.BINDING);

  private final TaskManager tasks;
  private final ChannelManager channels;
  private final List<Object> all;
  private final Map<Class<?>, Object> found = new ConcurrentHashMap<>();

  Managers(
      TaskManager tasks, ChannelManager channels, Jobs jobs, Object rooms, CurrentServer server) {
    this.tasks = tasks;
    this.channels = channels;
    this.all =
        new CopyOnWriteArrayList<>(
            List.of(DATA, tasks, channels, jobs, rooms, server, new OnlineNames(), Locals.MANAGER));
  }

  private Managers(Managers earlier, CurrentServer server) {
    this.tasks = earlier.tasks;
    this.channels = earlier.channels;
    this.all = new CopyOnWriteArrayList<>(earlier.all);
    all.replaceAll(manager -> manager instanceof ServerLocals ? server : manager);
  }

  /**
   * The same managers, for a build that has its own settings and keeps its own things in memory.
   */
  Managers forBuild(CurrentServer server) {
    return new Managers(this, server);
  }

  void add(Object manager) {
    all.add(manager);
    found.clear();
  }

  @Override
  public DataManager getDataManager() {
    return DATA;
  }

  @Override
  public TaskManager getTaskManager() {
    return tasks;
  }

  @Override
  public ChannelManager getChannelManager() {
    return channels;
  }

  @Override
  public <T> T getManager(Class<T> type) {
    Transaction txn = Transaction.currentOrNull();
    Managers managers = txn == null ? this : (Managers) txn.managers();
    Object known = managers.found.get(type);
    return type.cast(
        known != null ? known : managers.found.computeIfAbsent(type, managers::search));
  }

  private Object search(Class<?> type) {
    List<Object> matches = all.stream().filter(type::isInstance).toList();
    if (matches.size() != 1) {
      throw new ManagerNotFoundException(
          "Exactly one manager must be a %s, and there are %d. %s"
              .formatted(
                  type.getName(),
                  matches.size(),
                  type == PasswordAccounts.class && matches.isEmpty()
                      ? "Add password to sgs.app.authenticators."
                      : "Check sgs.app.managers."));
    }
    return matches.get(0);
  }
}
