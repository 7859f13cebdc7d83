package io.sgs.engine.resume;

import io.sgs.engine.session.Message;
import io.sgs.engine.txn.Transaction;

/**
 * A reliable message of a resumable session. Its number is stored with whatever the game makes of
 * it, even a failure, which is what makes it count exactly once.
 */
final class CountedMessage extends Message {
  // The client hears the count with any reply. These keep its queue short when there is none.
  private static final int PROMPT_EVERY = 32;
  private static final int PROMPT_BYTES = 2048;

  private final ResumableSession resumable;
  private final long number;

  CountedMessage(ResumableSession session, long channelId, byte[] payload, long number) {
    super(session, channelId, payload);
    this.resumable = session;
    this.number = number;
  }

  @Override
  protected void run(Transaction txn) {
    count(txn);
    super.run(txn);
  }

  @Override
  protected void giveUp(Transaction txn, Throwable failure) {
    count(txn);
    super.giveUp(txn, failure);
  }

  @Override
  protected void abandon(Transaction txn) {
    count(txn);
  }

  private void count(Transaction txn) {
    if (session.storedIn(txn) != null) {
      ResumeRecord.writeHandled(txn, session.id(), number);
      txn.attempt().onRelease(() -> resumable.setHandledCount(number), 0);
    }
  }

  @Override
  public void released() {
    super.released();
    if (number % PROMPT_EVERY == 0 || inboxBytes() > PROMPT_BYTES) {
      resumable.offer(ResumableConnection.PROMPT);
    }
  }
}
