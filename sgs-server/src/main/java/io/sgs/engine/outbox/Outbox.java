package io.sgs.engine.outbox;

import io.sgs.protocol.SessionLink;
import org.jspecify.annotations.Nullable;

/** The way to one client. While the client keeps up, it holds nothing. */
public class Outbox {
  final Lane lane;
  final SessionLink link;

  // The lane's executor only.
  @Nullable UnsentQueue unsent;
  boolean needsFlush;
  boolean finished; // its last message is written, or its link is gone

  protected Outbox(Lane lane, SessionLink link) {
    this.lane = lane;
    this.link = link;
  }

  public final Lane lane() {
    return lane;
  }

  public final SessionLink link() {
    return link;
  }

  /** Any thread may post. Messages go out in the order posted. */
  public final void post(Outbound message) {
    lane.post(this, message, 1);
  }

  /** Called on the link's executor when the link can take more. */
  public final void writable() {
    if (unsent != null) {
      lane.execute(() -> lane.drain(this));
    }
  }

  /** Called on the link's executor when the link is gone. */
  public final void finish() {
    finished = true;
    lane.slowClients().forget(this);
  }

  protected void write(Outbound message) {
    message.writeTo(link);
  }

  /** Ends each run of writes. */
  protected void flush() {
    link.flush();
  }
}
