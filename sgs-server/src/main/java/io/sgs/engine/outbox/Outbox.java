package io.sgs.engine.outbox;

import io.sgs.protocol.SessionLink;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** The way to one client. While the client keeps up, it holds nothing. */
public class Outbox {
  final EventLoopOutbox loop;
  final SessionLink link;

  // The link's executor owns these.
  @Nullable UnsentQueue unsent;
  @Nullable ArrayDeque<Outbox> flushQueue; // This is the queue in which it waits for a flush.
  boolean finished; // Its last message is written, or its link is gone.

  protected Outbox(EventLoopOutbox loop, SessionLink link) {
    this.loop = loop;
    this.link = link;
  }

  public final EventLoopOutbox loop() {
    return loop;
  }

  public final SessionLink link() {
    return link;
  }

  /** Any thread may post. Messages go out in the order posted. */
  public final void post(Outbound message) {
    loop.post(this, message, 1);
  }

  /** Called on the link's executor when the link can take more. */
  public final void writable() {
    if (unsent != null) {
      loop.execute(() -> loop.drain(this));
    }
  }

  /** Called on the link's executor when the link is gone. */
  public final void finish() {
    assert loop.isOnExecutor();
    finished = true;
    loop.slowClients().forget(this);
  }

  protected void write(Outbound message) {
    message.writeTo(link);
  }

  /** Ends each run of writes. */
  protected void flush() {
    link.flush();
  }
}
