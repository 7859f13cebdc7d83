package io.sgs.acceptance.kept;

import com.google.common.reflect.Reflection;
import io.sgs.app.ChannelManager;
import io.sgs.app.DataManager;
import io.sgs.app.Task;
import io.sgs.app.TaskManager;
import io.sgs.internal.InternalContext;
import io.sgs.internal.ManagerLocator;
import java.lang.reflect.InvocationTargetException;
import java.util.Set;

/**
 * Makes the tasks that SGS's libraries schedule fall due when the world is reopened. Most of them
 * run within milliseconds, so no world could be caught holding them. The others wait for hours, so
 * no test would see them run.
 */
record Postponement(ManagerLocator server) implements ManagerLocator {
  private static final Set<String> LIBRARIES =
      Set.of("io.sgs.leaderboards", "io.sgs.matchmaking", "io.sgs.tables");

  /** Lasts until the next server starts. */
  static void begin() {
    InternalContext.setManagerLocator(new Postponement(InternalContext.getManagerLocator()));
  }

  @Override
  public TaskManager getTaskManager() {
    TaskManager tasks = server.getTaskManager();
    return Reflection.newProxy(
        TaskManager.class,
        (proxy, method, arguments) -> {
          if (method.getName().equals("scheduleTask")
              && LIBRARIES.contains(arguments[0].getClass().getPackageName())) {
            tasks.scheduleTaskAt((Task) arguments[0], MuseumClock.REOPENED);
            return null;
          }
          try {
            return method.invoke(tasks, arguments);
          } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
          }
        });
  }

  @Override
  public DataManager getDataManager() {
    return server.getDataManager();
  }

  @Override
  public ChannelManager getChannelManager() {
    return server.getChannelManager();
  }

  @Override
  public <T> T getManager(Class<T> type) {
    return server.getManager(type);
  }
}
