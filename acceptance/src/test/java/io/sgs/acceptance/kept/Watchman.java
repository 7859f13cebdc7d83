package io.sgs.acceptance.kept;

import io.sgs.kernel.ComponentRegistry;
import io.sgs.service.SingletonService;
import io.sgs.service.TransactionProxy;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;

/** A singleton service, so that the world stores an owner and an epoch. */
public final class Watchman implements SingletonService {
  /** The epoch with which the latest server activates this service. */
  static volatile CompletableFuture<Long> epoch = new CompletableFuture<>();

  @SuppressWarnings("StaticAssignmentInConstructor") // The server constructs it, and tests need it.
  public Watchman(
      Properties settings, ComponentRegistry components, TransactionProxy transactions) {
    epoch = new CompletableFuture<>();
  }

  @Override
  public String getName() {
    return "watchman";
  }

  @Override
  public void ready() {}

  @Override
  public void activate(long newEpoch) {
    epoch.complete(newEpoch);
  }

  @Override
  public void deactivate() {}

  @Override
  public void shutdown() {}
}
