package io.sgs.engine.testing;

import io.sgs.app.AppContext;
import io.sgs.app.Channel;
import io.sgs.app.ChannelManager;
import io.sgs.app.ClientSession;
import io.sgs.app.DataManager;
import io.sgs.app.OnlinePlayers;
import io.sgs.app.Task;
import io.sgs.app.TaskManager;
import io.sgs.engine.session.SessionObject;
import java.io.Serializable;

/** Short forms for game code in tests. */
public final class Scripts {
  public interface StoredTask extends Task, Serializable {}

  private Scripts() {}

  public static DataManager data() {
    return AppContext.getDataManager();
  }

  public static TaskManager tasks() {
    return AppContext.getTaskManager();
  }

  public static ChannelManager channels() {
    return AppContext.getChannelManager();
  }

  public static Channel channel(String name) {
    return channels().getChannel(name);
  }

  /** Returns null if the player is not online. */
  public static ClientSession session(String name) {
    return AppContext.getManager(OnlinePlayers.class).find(name);
  }

  /** Ends a player's session as an operator does. */
  public static void evict(String player) {
    SessionObject.from(session(player)).evict("Out.");
  }

  public static void say(String player, String text) {
    session(player).send(TestLink.bytes(text));
  }

  /** Makes a lambda serializable. */
  public static Task task(StoredTask task) {
    return task;
  }

  public static void later(long delayMillis, StoredTask task) {
    tasks().scheduleTask(task, delayMillis);
  }
}
