package io.sgs.engine.boot;

import io.sgs.engine.admin.RoomList;
import io.sgs.engine.config.Config;
import io.sgs.engine.runtime.Platform;
import io.sgs.engine.schedule.GameFailures;
import io.sgs.engine.schedule.Scheduler;
import io.sgs.engine.serial.Serializer;
import io.sgs.engine.session.Connection;
import io.sgs.engine.session.RoomGateway;
import io.sgs.engine.txn.Transaction;
import java.util.List;
import java.util.ServiceLoader;
import java.util.function.Supplier;

/**
 * What {@code sgs-rooms} adds to an engine. That module is optional, so the engine finds it through
 * {@link ServiceLoader}. The defaults are those of an engine without it.
 */
public interface RoomModule extends RoomGateway, RoomList {
  /** What the module is made from. {@code node} is the number under which this server stores. */
  record Parts(
      Config config,
      Platform platform,
      Scheduler scheduler,
      Supplier<Serializer> serializer,
      GameFailures failures,
      int node,
      Peers peers) {}

  /** The running rooms, copied into another build's classes. */
  interface Copies {
    /** Has each room go on as its copy. Ticks must have been held since the copies were made. */
    void install();
  }

  interface Provider {
    RoomModule create(Parts parts);
  }

  static RoomModule find(Parts parts) {
    return ServiceLoader.load(Provider.class, RoomModule.class.getClassLoader())
        .findFirst()
        .map(provider -> provider.create(parts))
        .orElseGet(() -> new RoomModule() {});
  }

  /** What the API of rooms asks {@code AppContext} for. */
  default Object manager() {
    return this;
  }

  /** Lets rooms run, those of earlier boots included. The game has started by now. */
  default void start(Role.Steps steps) {}

  /** Keeps ticks from starting, or lets them start again. */
  default void setHeld(boolean held) {}

  /** Whether a tick that counts is running. */
  default boolean isTicking() {
    return false;
  }

  /** Loads a stored room of each kind on the transaction's build, to load that build's classes. */
  default void rehearse(Transaction txn) {}

  /**
   * Copies the running rooms into the classes of the transaction's build, and changes nothing. No
   * tick may be running.
   *
   * @throws io.sgs.app.ObjectIOException if that build cannot read what a room has in memory
   */
  default Copies copy(Transaction txn) {
    return () -> {};
  }

  /** Has each room take a last checkpoint. */
  default void stop() {}

  /** After {@link #stop}, whether every last checkpoint is durable. */
  default boolean isIdle() {
    return true;
  }

  @Override
  default RoomGateway.Input connect(Connection connection, String player) {
    return packet -> connection.reject("This server has no rooms. It lacks io.sgs:sgs-rooms.");
  }

  @Override
  default List<RoomList.Row> rows() {
    return List.of();
  }
}
