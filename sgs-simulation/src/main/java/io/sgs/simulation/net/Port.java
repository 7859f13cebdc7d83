package io.sgs.simulation.net;

import io.sgs.engine.config.Config;
import io.sgs.engine.config.Settings;
import io.sgs.engine.net.ExternalEventLoops;
import io.sgs.engine.net.NetOptions;
import io.sgs.engine.net.TransportType;
import io.sgs.protocol.SessionGateway;
import io.sgs.protocol.SessionProtocol;
import io.sgs.protocol.darkstar.DarkstarProtocol;
import io.sgs.simulation.seed.Dice;
import io.sgs.simulation.time.SeededPlatform;
import io.sgs.simulation.time.Timeline;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** One boot's listening port, which speaks Darkstar's protocol on one or two event loops. */
@SuppressWarnings(
    "FutureReturnValueIgnored") // On one thread, a channel's own calls cannot fail late.
public final class Port {
  private static final int WIDE_WINDOW_BYTES = 1 << 20;
  private static final Duration CLOSE_WAIT = Duration.ofMillis(500);

  private final Timeline timeline;
  private final SeededPlatform platform;
  private final Dice dice;
  private final ExternalEventLoops server;
  private final SessionProtocol protocol = new DarkstarProtocol();
  private final CountedBuffers buffers = new CountedBuffers();
  private final List<SteppedLoop> loops = new ArrayList<>();
  private final List<Connection> connections = new ArrayList<>();
  private final List<PipeChannel> channels = new ArrayList<>();

  public Port(
      Config config,
      SessionGateway gateway,
      Timeline timeline,
      SeededPlatform platform,
      Dice dice) {
    this.timeline = timeline;
    this.platform = platform;
    this.dice = dice;
    var options =
        new NetOptions(
            TransportType.NIO,
            config.get(Settings.NET_THREADS),
            config.get(Settings.NET_READ_BUFFER),
            config.get(Settings.LOGIN_TIMEOUT),
            config.get(Settings.NET_PARTIAL_TIMEOUT),
            config.get(Settings.NET_PARTIAL_BUDGET),
            Connection.DEAD_PEER_TIMEOUT,
            Integer.MAX_VALUE);
    this.server = new ExternalEventLoops(options, gateway);
    for (int i = 0; i < options.threads(); i++) {
      loops.add(new SteppedLoop(platform, timeline));
    }
  }

  /** Unless it is {@code wide}, the way to the client may hold only a few bytes. */
  public Connection connect(int number, boolean wide) {
    int windowBytes = wide || dice.chance(0.5) ? WIDE_WINDOW_BYTES : (int) dice.spread(100, 4000);
    var connection =
        new Connection(
            number,
            new Pipe(timeline, dice, WIDE_WINDOW_BYTES),
            new Pipe(timeline, dice, windowBytes));
    var channel = new PipeChannel(connection, platform, dice.chance(0.5));
    channel.config().setAllocator(buffers);
    dice.pick(loops).register(channel);
    server.serve(channel, protocol);
    connections.add(connection);
    channels.add(channel);
    return connection;
  }

  /** Asks each connection to close, and waits as long as a stopping server does. */
  public void part() {
    channels.forEach(channel -> channel.eventLoop().execute(() -> channel.flush().close()));
    platform.await(() -> openSockets() == 0, CLOSE_WAIT);
  }

  /** The process is gone. */
  public void cutAll() {
    connections.forEach(Connection::cut);
  }

  public long openSockets() {
    return channels.stream().filter(PipeChannel::isOpen).count();
  }

  public long heldBuffers() {
    return buffers.held();
  }
}
