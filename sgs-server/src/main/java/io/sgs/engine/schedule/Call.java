package io.sgs.engine.schedule;

import io.sgs.engine.commit.Effect;
import io.sgs.engine.commit.EventKind;
import io.sgs.engine.txn.Owner;
import io.sgs.engine.txn.Transaction;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A transaction whose result, or final failure, goes to a future once it is durable. */
public final class Call<T extends @Nullable Object> extends Event {
  public interface Body<T extends @Nullable Object> {
    T run(Transaction txn) throws Exception;
  }

  private record Complete<T extends @Nullable Object>(CompletableFuture<T> result, T value)
      implements Effect {
    @Override
    public void apply() {
      result.complete(value);
    }
  }

  private record Fail(CompletableFuture<?> result, Throwable failure) implements Effect {
    @Override
    public void apply() {
      result.completeExceptionally(failure);
    }
  }

  private final String description;
  private final Owner owner;
  private final boolean timed;
  private final Body<T> body;
  private final CompletableFuture<T> result = new CompletableFuture<>();

  public Call(String description, Owner owner, boolean timed, Body<T> body) {
    this.description = description;
    this.owner = owner;
    this.timed = timed;
    this.body = body;
  }

  /** Completes as an effect, so what is chained to it must be short and must not block. */
  public CompletableFuture<T> result() {
    return result;
  }

  @Override
  protected void run(Transaction txn) throws Exception {
    txn.attempt().add(new Complete<>(result, body.run(txn)));
  }

  @Override
  protected void giveUp(Transaction txn, Throwable failure) {
    txn.attempt().add(new Fail(result, failure));
  }

  @Override
  public EventKind kind() {
    return EventKind.TASK;
  }

  @Override
  protected boolean hasTimeLimit() {
    return timed;
  }

  @Override
  protected boolean logsFailure() {
    return false;
  }

  @Override
  public Owner owner() {
    return owner;
  }

  @Override
  public String describe() {
    return description;
  }
}
