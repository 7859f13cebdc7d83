package io.sgs.internal;

import io.sgs.app.ChannelManager;
import io.sgs.app.DataManager;
import io.sgs.app.TaskManager;

/** Supplies what {@link io.sgs.app.AppContext} hands out. */
public interface ManagerLocator {
  DataManager getDataManager();

  TaskManager getTaskManager();

  ChannelManager getChannelManager();

  <T> T getManager(Class<T> type);
}
