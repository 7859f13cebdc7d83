package io.sgs.engine.session;

import io.sgs.app.Delivery;
import io.sgs.engine.commit.Effect;
import io.sgs.engine.commit.LogEntry;
import io.sgs.engine.outbox.Outbound;
import io.sgs.engine.txn.Transaction;
import io.sgs.protocol.ChannelInfo;
import org.jspecify.annotations.Nullable;

/**
 * Turns what game code sends into effects, and decides which of them go into the delivery log.
 *
 * <p>What a resumable session reliably receives is logged with the sending transaction, so that it
 * can be sent again after a crash. Nothing else is, so plain sessions pay nothing for the log. A
 * broadcast reads no members, and so goes by a mark that the first resumable member leaves on its
 * channel.
 */
public class Router {
  private record Unlogged(Dispatcher dispatcher, Output output) implements Effect {
    @Override
    public void apply() {
      output.dispatch(dispatcher, Dispatcher.NOT_LOGGED);
    }

    @Override
    public int payloadBytes() {
      return output.payloadBytes();
    }
  }

  private record Logged(Dispatcher dispatcher, Output output, LogEntry entry, int index)
      implements Effect {
    @Override
    public void apply() {
      dispatcher.dispatchLogged(output, entry.positionOf(index));
    }
  }

  final Dispatcher dispatcher;

  public Router(Dispatcher dispatcher) {
    this.dispatcher = dispatcher;
  }

  final void send(Transaction txn, SessionObject to, byte[] payload, Delivery delivery) {
    boolean logged = to.isResumable() && !Outbound.unreliable(delivery);
    toSession(txn, to, new Output.Send(to.id(), payload, delivery), logged);
  }

  final void broadcast(Transaction txn, ChannelObject channel, Output.Broadcast message) {
    if (!mustLog(channel)) {
      txn.attempt().add(new Unlogged(dispatcher, message));
    } else if (message.senderId() == 0
        || Memberships.contains(txn, channel.id(), message.senderId())) {
      // A replay could not tell whether the sender was a member, so the transaction decides that.
      logBroadcast(
          txn,
          channel,
          new Output.Broadcast(channel.id(), 0, message.payload(), message.delivery()));
    }
  }

  protected void join(Transaction txn, ChannelObject channel, SessionObject session) {
    if (session.isResumable()) {
      channel.markLogged();
    }
    toSession(txn, session, new Output.Join(session.id(), channel.info()), session.isResumable());
  }

  /** This comes before the membership is deleted, and the session need not be a member. */
  protected void leave(Transaction txn, ChannelObject channel, long sessionId) {
    var leave = new Output.Leave(sessionId, channel.info(), true);
    SessionObject resumable =
        channel.isLogged() && Memberships.containsResumable(txn, channel.id(), sessionId)
            ? SessionObject.connected(txn, sessionId)
            : null;
    if (resumable != null) {
      toSession(txn, resumable, leave, true);
    } else {
      txn.attempt().add(new Unlogged(dispatcher, leave));
    }
  }

  /** Takes a session that is ending out of a channel. Its client is not told. */
  final void remove(Transaction txn, long channelId, SessionObject session) {
    var leave = new Output.Leave(session.id(), new ChannelInfo(channelId, ""), false);
    toSession(txn, session, leave, false);
  }

  final void disconnect(Transaction txn, SessionObject session, @Nullable String reason) {
    toSession(txn, session, new Output.Disconnect(session.id(), reason), false);
  }

  protected void toSession(Transaction txn, SessionObject to, Output output, boolean logged) {
    if (logged) {
      log(txn, output, true);
    } else {
      txn.attempt().add(new Unlogged(dispatcher, output));
    }
  }

  protected boolean mustLog(ChannelObject channel) {
    return channel.isLogged() && !Outbound.unreliable(channel.delivery());
  }

  protected void logBroadcast(Transaction txn, ChannelObject channel, Output message) {
    log(txn, message, true);
  }

  /** Adds to the transaction's log entry, and returns what it added. */
  protected final byte[] log(Transaction txn, Output output, boolean dispatch) {
    byte[] item = output.toItem().encode();
    txn.attempt().charge(2 * item.length);
    LogEntry entry = txn.attempt().logEntry();
    int index = entry.add(item);
    if (dispatch) {
      txn.attempt().add(new Logged(dispatcher, output, entry, index));
    }
    return item;
  }
}
