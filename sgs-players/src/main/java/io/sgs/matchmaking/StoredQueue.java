package io.sgs.matchmaking;

import io.sgs.app.AppContext;
import io.sgs.app.DataManager;
import io.sgs.app.ManagedObject;
import java.io.Serializable;
import java.util.HexFormat;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/*
 * The names under which one queue is stored. Stored, and never changed, so its users do not conflict.
 *
 *   sgs.matchmaking/queue/NAME/entry:KEY        each ticket and each offer of seats
 *   sgs.matchmaking/queue/NAME/entry;           this object
 *   sgs.matchmaking/queue/NAME/note:TIME/KEY    this object, for each change that the task has not seen
 *   sgs.matchmaking/queue/NAME/note;            this object
 *   sgs.matchmaking/queue/NAME/awake            this object, while the queue has a task
 *
 * The names that end in a semicolon stop a walk before it reads, and so conflicts with, whatever is
 * bound next. Notes sort by time so that the task, which takes the oldest, stays clear of the
 * transactions that are adding new ones. They are how a change on one node reaches another's task.
 */
final class StoredQueue implements ManagedObject, Serializable {
  private static final long serialVersionUID = 1;
  private static final String QUEUES = "sgs.matchmaking/queue/";
  private static final int TIME_DIGITS = 12;

  /** A note that is younger than this may still be getting neighbours. */
  private static final long SETTLE_MILLIS = 5;

  final String name;

  private StoredQueue(String name) {
    this.name = name;
  }

  static StoredQueue named(String name) {
    return data()
        .findOrCreateBinding(
            QUEUES + name + "/entry;",
            StoredQueue.class,
            () -> {
              var queue = new StoredQueue(name);
              data().setBinding(queue.nameOf("note;"), queue);
              return queue;
            });
  }

  @Nullable StoredEntry find(String key) {
    return data().findBinding(nameOf("entry:" + key), StoredEntry.class);
  }

  void add(StoredEntry entry) {
    data().setBinding(nameOf("entry:" + entry.key()), entry);
  }

  void remove(StoredEntry entry) {
    data().removeBinding(nameOf("entry:" + entry.key()));
    data().removeObject(entry);
  }

  /** Returns the next key, or null after the last. The empty key comes before all. */
  @Nullable String keyAfter(String key) {
    return next("entry:", key);
  }

  /** Tells the task to read an entry again. A queue that wakes reads them all. */
  void noteChange(String key) {
    if (isAwake()) {
      data().setBinding(nameOf("note:" + timeOf(0) + "/" + key), this);
    }
  }

  /** Removes notes for as long as the transaction should, and passes on their keys. */
  void takeNotes(Consumer<String> keys) {
    String settled = timeOf(-SETTLE_MILLIS);
    String note = "";
    while ((note = next("note:", note)) != null) {
      data().removeBinding(nameOf("note:" + note));
      keys.accept(note.substring(TIME_DIGITS + 1));
      // One young note is taken, so that a clock which has been set back stops nothing.
      if (note.compareTo(settled) > 0 || !AppContext.getTaskManager().shouldContinue()) {
        return;
      }
    }
  }

  boolean hasNotes() {
    return next("note:", "") != null;
  }

  /** Starts the task, unless there is one. It runs on this node for as long as that lives. */
  void wake(int playersWaiting) {
    if (!isAwake()) {
      data().setBinding(nameOf("awake"), this);
      publish(new QueueStatus(playersWaiting, null));
      QueueTask.start(name);
    }
  }

  /** A build that lacks the queue has let it sleep, with or without tickets. */
  void wakeIfAnyoneWaits() {
    if (!isAwake() && next("entry:" + StoredTicket.KEYS, "") != null) {
      wake(0);
    }
  }

  void sleep() {
    data().removeBinding(nameOf("awake"));
  }

  void publish(QueueStatus status) {
    MatchQueue.STATUS.map(name).put(name, status);
  }

  private boolean isAwake() {
    return data().findBinding(nameOf("awake"), StoredQueue.class) != null;
  }

  private @Nullable String next(String folder, String after) {
    String prefix = nameOf(folder);
    String next = data().nextBoundName(prefix + after);
    return next != null && next.startsWith(prefix) ? next.substring(prefix.length()) : null;
  }

  private String nameOf(String rest) {
    return QUEUES + name + "/" + rest;
  }

  private static String timeOf(long offsetMillis) {
    return HexFormat.of().toHexDigits(MatchQueue.now().toEpochMilli() + offsetMillis, TIME_DIGITS);
  }

  private static DataManager data() {
    return AppContext.getDataManager();
  }
}
