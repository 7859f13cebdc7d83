package io.sgs.engine.web;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * The operations that a back end can ask of the game. Each result comes once its transaction is
 * durable.
 */
public interface GameAccess {
  /** Sends a message to a player. The result tells whether the player is online. */
  CompletableFuture<Boolean> sendToPlayer(String name, byte[] message);

  /** Sends a message to a channel. The result tells whether the channel exists and has members. */
  CompletableFuture<Boolean> sendToChannel(String name, byte[] message);

  /** Calls the game's handler. The result is empty if the game has no answer for this name. */
  CompletableFuture<Optional<byte[]>> call(String name, byte[] body);
}
