package io.sgs.records;

import io.sgs.app.AppContext;
import io.sgs.app.ClientSession;
import io.sgs.app.CurrentTransaction;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/*
 * What one attempt has yet to tell clients. It dies with the attempt.
 *
 * A client holds updates back until it gets an end mark or an answer, and then applies them as one.
 * A sender cannot know which of several channels a client is on, so each receiver of an update gets
 * a mark, and all marks follow all updates. Clients receive in commit order and then call order, so
 * the first mark that one meets is behind everything that it is to get. Further marks find nothing
 * held. The last update carries its own, so the usual transaction is one message.
 *
 * Changes gather here, the latest for each key, until an event or a subscription must follow them.
 */
final class Outgoing {
  /** How much of its snapshots one session may be sent by one transaction. */
  static final class Allowance {
    private int entries = 128;
    private int bytes = 32 * 1024;

    boolean isLeft() {
      return entries > 0 && bytes > 0;
    }

    void spend(int entryBytes) {
      entries--;
      bytes -= entryBytes;
    }
  }

  private final CurrentTransaction transaction;
  private final Map<StoredMap, Update> changes = new LinkedHashMap<>();
  private final Set<StoredMap> unmarkedMaps = new LinkedHashSet<>();
  private final Set<ClientSession> unmarkedSessions = new LinkedHashSet<>();
  private final Map<ClientSession, Allowance> allowances = new HashMap<>();
  private @Nullable ClientSession caller;
  private @Nullable ByteBuffer answer;
  private boolean finishDue;

  private Outgoing(CurrentTransaction transaction) {
    this.transaction = transaction;
  }

  static Outgoing current() {
    CurrentTransaction transaction = AppContext.getManager(CurrentTransaction.class);
    return transaction.local(Outgoing.class, () -> new Outgoing(transaction));
  }

  void changed(StoredMap map, String key, byte @Nullable [] json) {
    changes.computeIfAbsent(map, first -> new Update(map.kind, map.id)).set(key, json);
    finishLater();
  }

  void send(ClientSession session, Update update) {
    update.sendTo(session::send, false);
    unmarkedSessions.add(session);
    finishLater();
  }

  void answer(ClientSession session, ByteBuffer message) {
    caller = session;
    answer = message;
    finishLater();
  }

  Allowance allowanceOf(ClientSession session) {
    return allowances.computeIfAbsent(session, first -> new Allowance());
  }

  /** The map has no subscribers now, and each that it had is owed a mark of its own. */
  void forget(StoredMap map) {
    changes.remove(map);
    unmarkedMaps.remove(map);
  }

  /** Sends the changes so far, for clients to hold. */
  void flush() {
    sendChanges(false);
  }

  private void sendChanges(boolean last) {
    int left = changes.size();
    for (Map.Entry<StoredMap, Update> change : changes.entrySet()) {
      boolean ends = --left == 0 && last;
      change.getValue().sendTo(change.getKey().channel()::send, ends);
      if (ends) {
        unmarkedMaps.remove(change.getKey());
      } else {
        unmarkedMaps.add(change.getKey());
      }
    }
    changes.clear();
  }

  /** Goes to the back of the queue once, behind the game's own actions, which may change maps. */
  private void finishLater() {
    if (!finishDue) {
      finishDue = true;
      transaction.beforeCommit(() -> transaction.beforeCommit(this::finish));
    }
  }

  private void finish() {
    finishDue = false;
    sendChanges(true);
    for (StoredMap map : unmarkedMaps) {
      map.channel().send(Wire.end());
    }
    for (ClientSession session : unmarkedSessions) {
      if (!session.equals(caller) && session.isConnected()) {
        session.send(Wire.end());
      }
    }
    if (caller != null && answer != null && caller.isConnected()) {
      caller.send(answer);
    }
    unmarkedMaps.clear();
    unmarkedSessions.clear();
    caller = null;
  }
}
