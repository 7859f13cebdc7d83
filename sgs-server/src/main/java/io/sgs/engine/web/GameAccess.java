package io.sgs.engine.web;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** What a back end can ask of the game. Each result comes once its transaction is durable. */
public interface GameAccess {
  /** Whether the player is online. */
  CompletableFuture<Boolean> sendToPlayer(String name, byte[] message);

  /** Whether the channel exists and has members. */
  CompletableFuture<Boolean> sendToChannel(String name, byte[] message);

  /** The handler's answer, if it has one. */
  CompletableFuture<Optional<byte[]>> call(String name, byte[] body);
}
