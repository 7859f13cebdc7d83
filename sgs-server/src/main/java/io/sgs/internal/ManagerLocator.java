package io.sgs.internal;

import io.sgs.app.ChannelManager;
import io.sgs.app.DataManager;
import io.sgs.app.TaskManager;

/** Supplies what {@link io.sgs.app.AppContext} hands out. */
public interface ManagerLocator {
  /** Answers {@link io.sgs.app.AppContext#getDataManager}. */
  DataManager getDataManager();

  /** Answers {@link io.sgs.app.AppContext#getTaskManager}. */
  TaskManager getTaskManager();

  /** Answers {@link io.sgs.app.AppContext#getChannelManager}. */
  ChannelManager getChannelManager();

  /** Answers {@link io.sgs.app.AppContext#getManager}. */
  <T> T getManager(Class<T> type);
}
