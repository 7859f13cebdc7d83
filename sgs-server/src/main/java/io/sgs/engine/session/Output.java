package io.sgs.engine.session;

import com.google.common.primitives.Bytes;
import io.sgs.app.Delivery;
import io.sgs.engine.store.Text;
import io.sgs.protocol.ChannelInfo;
import org.jspecify.annotations.Nullable;

/** Something that a transaction does to sessions, which waits until the transaction is durable. */
@SuppressWarnings("ArrayRecordComponent") // Payloads are never compared or changed.
public interface Output {
  /** {@code position} is its place in the delivery log, or {@link Dispatcher#NOT_LOGGED}. */
  void dispatch(Dispatcher dispatcher, long position);

  /** The form in which the delivery log stores it. */
  LogItem toItem();

  default int payloadBytes() {
    return 0;
  }

  static Output of(LogItem item) {
    return switch (item.kind()) {
      case LogItem.MESSAGE -> new Send(item.address(), item.body(), item.delivery());
      case LogItem.BROADCAST -> new Broadcast(item.address(), 0, item.body(), item.delivery());
      case LogItem.JOIN -> new Join(item.address(), LogItem.decodeChannel(item.body()));
      case LogItem.LEAVE, LogItem.SILENT_LEAVE ->
          new Leave(
              item.address(), LogItem.decodeChannel(item.body()), item.kind() == LogItem.LEAVE);
      case LogItem.DISCONNECT ->
          new Disconnect(
              item.address(),
              item.body().length == 0 ? null : Text.decode(item.body(), 1, item.body().length - 1));
      default -> throw new IllegalArgumentException("No log item has the kind " + item.kind());
    };
  }

  record Send(long sessionId, byte[] payload, Delivery delivery) implements Output {
    @Override
    public void dispatch(Dispatcher dispatcher, long position) {
      dispatcher.send(this, position);
    }

    @Override
    public LogItem toItem() {
      return new LogItem(LogItem.MESSAGE, delivery, sessionId, payload);
    }

    @Override
    public int payloadBytes() {
      return payload.length;
    }
  }

  /**
   * A message to a channel's members.
   *
   * @param senderId a session that must be a member at that point of the commit order, or 0
   */
  record Broadcast(long channelId, long senderId, byte[] payload, Delivery delivery)
      implements Output {
    @Override
    public void dispatch(Dispatcher dispatcher, long position) {
      dispatcher.broadcast(this, position);
    }

    @Override
    public LogItem toItem() {
      return new LogItem(LogItem.BROADCAST, delivery, channelId, payload);
    }

    @Override
    public int payloadBytes() {
      return payload.length;
    }
  }

  record Join(long sessionId, ChannelInfo channel) implements Output {
    @Override
    public void dispatch(Dispatcher dispatcher, long position) {
      dispatcher.join(this, position);
    }

    @Override
    public LogItem toItem() {
      return new LogItem(LogItem.JOIN, sessionId, LogItem.encodeChannel(channel));
    }
  }

  record Leave(long sessionId, ChannelInfo channel, boolean tellClient) implements Output {
    @Override
    public void dispatch(Dispatcher dispatcher, long position) {
      dispatcher.leave(this, position);
    }

    @Override
    public LogItem toItem() {
      int kind = tellClient ? LogItem.LEAVE : LogItem.SILENT_LEAVE;
      return new LogItem(kind, sessionId, LogItem.encodeChannel(channel));
    }
  }

  record Disconnect(long sessionId, @Nullable String reason) implements Output {
    @Override
    public void dispatch(Dispatcher dispatcher, long position) {
      dispatcher.disconnect(this);
    }

    /** The body is empty, or a 1 and the reason. */
    @Override
    public LogItem toItem() {
      byte[] body =
          reason == null ? new byte[0] : Bytes.concat(new byte[] {1}, Text.encode(reason));
      return new LogItem(LogItem.DISCONNECT, sessionId, body);
    }
  }
}
