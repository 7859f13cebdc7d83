package io.sgs.engine.cluster;

import com.google.common.primitives.Ints;
import io.sgs.engine.session.Dispatcher;
import io.sgs.engine.session.LogItem;
import io.sgs.engine.session.Output;
import io.sgs.engine.session.ResumableConnection;
import io.sgs.engine.session.Session;
import io.sgs.protocol.ChannelInfo;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** The outputs that only nodes of a cluster send. Their kinds are part of the stored format. */
final class ClusterOutputs {
  private static final int REPLACE = 6;
  private static final int MOVED = 7;

  private ClusterOutputs() {}

  static Output decode(byte[] bytes) {
    LogItem item = LogItem.decodeAll(bytes).get(0);
    return switch (item.kind()) {
      case REPLACE -> new Replace(item.address());
      case MOVED -> Moved.of(item);
      default -> Output.of(item);
    };
  }

  /** Ends a session whose player is logging in again. */
  record Replace(long sessionId) implements Output {
    @Override
    public void dispatch(Dispatcher dispatcher, long position) {
      Session session = dispatcher.find(sessionId);
      if (session != null) {
        session.end(false);
      }
    }

    @Override
    public LogItem toItem() {
      return new LogItem(REPLACE, sessionId, new byte[0]);
    }
  }

  /**
   * Tells a node that another has taken one of its sessions. The client is told nothing, as it has
   * a link to the other. The body is {@code moves}, and then each channel after its length.
   *
   * @param moves how often the session had moved before
   */
  record Moved(long sessionId, int moves, List<ChannelInfo> channels) implements Output {
    static Moved of(LogItem item) {
      ByteBuffer in = ByteBuffer.wrap(item.body());
      int moves = in.getInt();
      var channels = new ArrayList<ChannelInfo>();
      while (in.hasRemaining()) {
        channels.add(LogItem.decodeChannel(LogItem.readSized(in)));
      }
      return new Moved(item.address(), moves, channels);
    }

    @Override
    public void dispatch(Dispatcher dispatcher, long position) {
      Session session = dispatcher.find(sessionId);
      if (session != null && session.resumption() != null) {
        session.remove();
        if (session.connection() instanceof ResumableConnection stale) {
          stale.cut();
        }
      }
      for (ChannelInfo channel : channels) {
        new Output.Leave(sessionId, channel, false).dispatch(dispatcher, position);
      }
    }

    @Override
    public LogItem toItem() {
      var body = new ByteArrayOutputStream();
      body.writeBytes(Ints.toByteArray(moves));
      for (ChannelInfo channel : channels) {
        byte[] encoded = LogItem.encodeChannel(channel);
        body.writeBytes(Ints.toByteArray(encoded.length));
        body.writeBytes(encoded);
      }
      return new LogItem(MOVED, sessionId, body.toByteArray());
    }
  }
}
