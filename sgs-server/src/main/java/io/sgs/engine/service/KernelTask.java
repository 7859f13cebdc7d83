package io.sgs.engine.service;

import static java.util.Objects.requireNonNull;

import io.sgs.auth.Identity;
import io.sgs.kernel.KernelRunnable;

/**
 * A service's task and whom it runs for. Its name is taken early, so that logs run no game code.
 */
record KernelTask(KernelRunnable body, Identity owner, String type) {
  static KernelTask of(KernelRunnable body, Identity owner) {
    return new KernelTask(
        body, requireNonNull(owner, "owner"), requireNonNull(body, "task").getBaseTaskType());
  }

  String describe() {
    return "Service task %s of '%s'".formatted(type, owner.getName());
  }
}
