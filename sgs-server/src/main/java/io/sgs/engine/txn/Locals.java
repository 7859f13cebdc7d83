package io.sgs.engine.txn;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import io.sgs.app.CurrentTransaction;
import java.util.ArrayDeque;
import java.util.IdentityHashMap;
import java.util.function.Supplier;

/** What game code has hung on one transaction. */
public final class Locals {
  public static final CurrentTransaction MANAGER = new Manager();

  private final IdentityHashMap<Class<?>, Object> values = new IdentityHashMap<>(2);
  private final ArrayDeque<Runnable> actions = new ArrayDeque<>(2);

  Locals() {}

  void runActions(Transaction txn) {
    for (Runnable action = actions.poll(); action != null; action = actions.poll()) {
      txn.check();
      action.run();
    }
  }

  private static final class Manager implements CurrentTransaction {
    @Override
    public <T> T local(Class<T> type, Supplier<? extends T> initial) {
      IdentityHashMap<Class<?>, Object> values = Transaction.current().locals().values;
      Object value = values.get(requireNonNull(type, "type"));
      if (value == null) {
        value = requireNonNull(initial.get(), "the initial value");
        values.put(type, value);
      }
      return type.cast(value);
    }

    @Override
    public void beforeCommit(Runnable action) {
      Transaction.current().locals().actions.add(requireNonNull(action, "action"));
    }

    @Override
    public void setName(String name) {
      checkArgument(
          !requireNonNull(name, "name").isEmpty(), "A transaction's name cannot be empty.");
      Transaction.current().setName(name);
    }
  }
}
