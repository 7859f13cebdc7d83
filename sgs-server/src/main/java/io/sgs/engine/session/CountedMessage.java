package io.sgs.engine.session;

import io.sgs.engine.commit.Effect;
import io.sgs.engine.txn.Transaction;

/**
 * A reliable message of a resumable session. Its number is stored with whatever the game makes of
 * it, even a failure, which is what makes it count exactly once.
 */
final class CountedMessage extends Message {
  // The client hears the count with any reply. These keep its queue short when there is none.
  private static final int PROMPT_EVERY = 32;
  private static final int PROMPT_BYTES = 2048;

  private record Counted(Resumption of, long number) implements Effect {
    @Override
    public void apply() {
      of.setHandledCount(number);
    }
  }

  private final Resumption resumption;
  private final long number;

  CountedMessage(Resumption resumption, long channelId, byte[] payload, long number) {
    super(resumption.session(), channelId, payload);
    this.resumption = resumption;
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
      txn.attempt().add(new Counted(resumption, number));
    }
  }

  @Override
  public void released() {
    super.released();
    if (number % PROMPT_EVERY == 0 || inboxBytes() > PROMPT_BYTES) {
      Connection outbox = session.outbox();
      if (outbox != null) {
        outbox.post(ResumableConnection.PROMPT);
      }
    }
  }
}
