package io.sgs.engine.boot;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import io.sgs.app.AppContext;
import io.sgs.app.DataManager;
import io.sgs.app.ManagedObject;
import io.sgs.app.Task;
import io.sgs.app.TaskManager;
import io.sgs.engine.store.Space;
import io.sgs.engine.txn.ObjectManager;
import io.sgs.engine.web.BackEndReply;
import io.sgs.engine.web.GameAccess.Request;
import java.io.Serializable;
import java.time.Duration;
import java.util.Arrays;
import java.util.function.Supplier;

/**
 * The reply to a back end's request that had an idempotency key. It is also the task that forgets
 * that key. Stored.
 *
 * <p>The reply commits together with what the request did. Two requests with one key both read its
 * binding and both write it, so one of them runs again and finds the other's reply, on one node or
 * across a cluster.
 */
final class StoredReply implements ManagedObject, Task, Serializable {
  private static final long serialVersionUID = 1;
  private static final Duration LIFETIME = Duration.ofHours(24);
  private static final String PREFIX = "io.sgs.engine/idempotency/";

  /** Keys are bound among the services' names, so that a game never meets them. */
  private static final DataManager DATA = new ObjectManager(Space.SERVICE_BINDING);

  private final String key;
  private final byte[] requestHash;
  private final String type;
  private final byte[] body;

  private StoredReply(String key, byte[] requestHash, BackEndReply reply) {
    this.key = key;
    this.requestHash = requestHash;
    this.type = reply.type();
    this.body = reply.body();
  }

  /** Returns the key's reply. If it has none, this runs the request, and remembers a success. */
  static BackEndReply once(String key, Request request, Supplier<BackEndReply> run) {
    byte[] hash = hashOf(request);
    StoredReply earlier = DATA.findBinding(PREFIX + key, StoredReply.class);
    if (earlier != null) {
      return Arrays.equals(earlier.requestHash, hash)
          ? BackEndReply.ok(earlier.type, earlier.body)
          : BackEndReply.error(
              422,
              "key_reused",
              "This Idempotency-Key was used with another path or body. Give each request a key of its own.",
              null);
    }
    BackEndReply reply = run.get();
    if (reply.isOk()) {
      var stored = new StoredReply(key, hash, reply);
      DATA.setBinding(PREFIX + key, stored);
      TaskManager tasks = AppContext.getTaskManager();
      tasks.scheduleTaskAt(stored, tasks.now().plus(LIFETIME));
    }
    return reply;
  }

  private static byte[] hashOf(Request request) {
    return Hashing.sha256()
        .newHasher()
        .putString(request.route().name(), UTF_8)
        .putInt(request.name().length())
        .putUnencodedChars(request.name())
        .putBytes(request.body())
        .hash()
        .asBytes();
  }

  @Override
  public void run() {
    DATA.removeBinding(PREFIX + key);
    DATA.removeObject(this);
  }
}
