package io.sgs.records;

import io.sgs.app.AppListener;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import io.sgs.app.CurrentServer;
import io.sgs.app.ExceptionRetryStatus;
import io.sgs.app.ManagedObject;
import io.sgs.app.RollbackException;
import io.sgs.wire.JsonCallHandler;
import io.sgs.wire.schema.Schema;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The entry point of a game that speaks in records. Name the subclass in {@code sgs.app.listener}.
 *
 * <p>It needs a public no-argument constructor, and has no instance fields: the world is in
 * mirrored maps and managed objects. Each method but {@link #declare} is a transaction.
 */
public abstract class RecordGame implements AppListener, Serializable {
  private static final long serialVersionUID = 1;

  /** Follows from a class's code alone, so every server has the same. */
  private static final ClassValue<AtomicReference<Api>> APIS =
      new ClassValue<>() {
        @Override
        protected AtomicReference<Api> computeValue(Class<?> type) {
          return new AtomicReference<>();
        }
      };

  /** For subclasses. */
  protected RecordGame() {}

  /** Lists the game's requests, events and maps. It must not use the world, nor vary. */
  protected abstract void declare(Api api);

  /** Creates the world, on the first boot only. */
  @Override
  public void initialize(Properties settings) {}

  /** Called on every boot and reload, as {@link AppListener#started} is. */
  protected void booted(Properties settings) {}

  /**
   * A player has logged in. If this throws, it is rolled back and the login is refused. If it
   * disconnects the session, the login is refused, and {@link #left} follows in this transaction.
   */
  protected void joined(ClientSession session) {}

  /** A session that joined is over, in whatever way, and its subscriptions with it. */
  protected void left(String player) {}

  /** As {@link ClientSessionListener#dropped}. */
  protected void dropped(ClientSession session) {}

  /** As {@link ClientSessionListener#resumed}. */
  protected void resumed(ClientSession session) {}

  /**
   * Returns the TypeScript declarations that {@code sgs types} writes. It needs no server.
   *
   * @throws IllegalArgumentException if something declared cannot be sent
   */
  public final String typeScript() {
    return api().typeScript();
  }

  /** {@code DeclaredSchema} calls this by name. */
  final Schema schema() {
    return api().schema();
  }

  /**
   * Checks the game, and calls {@link #booted}.
   *
   * @throws IllegalStateException if it has an instance field, or is a managed object
   */
  @Override
  public final void started(Properties settings) {
    checkStateless();
    api();
    // Loads Jackson now, and not within a player's time limit.
    Wire.answer(0, new Envelope(Wire.request(0, "", Wire.JSON.createObjectNode().put("", 0))).body);
    SubscriptionSweep.start();
    CurrentServer.get().local(JsonCallHandler.class, () -> api().backOffice()::call);
    api().features().forEach(Feature::booted);
    booted(settings);
  }

  /** Calls {@link #joined}, and returns the listener that answers the session's requests. */
  @Override
  public final @Nullable ClientSessionListener loggedIn(ClientSession session) {
    var caller = new Caller(this, session);
    try {
      api().features().forEach(feature -> feature.joined(session));
      joined(session);
      if (session.isConnected()) {
        return caller;
      }
      // What it did is committed, and a login that is refused gets no later call.
      caller.disconnected(false);
      return null;
    } catch (RuntimeException failure) {
      if (failure instanceof RollbackException
          || (failure instanceof ExceptionRetryStatus status && status.shouldRetry())) {
        throw failure;
      }
      // Otherwise half a login would be committed, and left() would never clear it up.
      throw new RollbackException("The login was refused.", failure);
    }
  }

  final Api api() {
    AtomicReference<Api> known = APIS.get(getClass());
    Api api = known.get();
    if (api == null) {
      api = new Api();
      declare(api);
      api.close();
      known.set(api);
    }
    return api;
  }

  /**
   * Each session has a copy of the game, so a field would not be the shared thing that it seems.
   */
  private void checkStateless() {
    if (this instanceof ManagedObject) {
      throw new IllegalStateException(
          getClass().getName()
              + " is a RecordGame, and has nothing to store. Remove ManagedObject.");
    }
    for (Class<?> type = getClass(); type != RecordGame.class; type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers())) {
          throw new IllegalStateException(
              "%s has the field %s, and a RecordGame may have none. Keep it in a map or a managed object."
                  .formatted(type.getName(), field.getName()));
        }
      }
    }
  }
}
