package io.sgs.engine.web;

import io.netty.channel.Channel;
import io.netty.channel.EventLoop;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.websocketx.WebSocketDecoderConfig;
import io.sgs.engine.net.AddressLimit;
import io.sgs.protocol.ProtocolContext;
import io.sgs.protocol.SessionProtocol;
import io.sgs.protocol.darkstar.DarkstarProtocol;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Serves the web port: decides who may ask for what, and who answers. */
public final class WebProtocol implements SessionProtocol, AutoCloseable {
  static final String PREFIX = "/sgs/";

  private final WebOptions options;
  private final SessionProtocol frames = new DarkstarProtocol();
  private final SessionProtocol proxiedFrames;
  private final Map<EventLoop, Heartbeats> heartbeats = new ConcurrentHashMap<>();
  private final ClientModules clientModules;
  private final WebSocketDecoderConfig webSocketDecoding;
  private final Origins origins;
  private final Tunnels tunnels;
  private final BackEndRoutes backEnd;
  private final @Nullable StaticFiles files;
  private final @Nullable DevRoutes dev;

  public WebProtocol(WebOptions options, GameAccess game, AddressLimit addresses) {
    this(options, game, addresses, null);
  }

  /** Only {@code sgs dev} has routes to give. */
  public WebProtocol(
      WebOptions options, GameAccess game, AddressLimit addresses, @Nullable DevRoutes dev) {
    this.options = options;
    this.dev = dev;
    var headers = dev == null ? options.extraHeaders() : DevAccess.uncached(options.extraHeaders());
    webSocketDecoding = WebSocketUpgrade.decoding(options.maxBodyBytes());
    // A proxy's socket was not counted when it opened, since its client was not yet known.
    proxiedFrames = addresses.guard(frames);
    clientModules = new ClientModules(headers);
    origins = new Origins(options.origins());
    tunnels = new Tunnels(frames, options.maxLinks(), addresses);
    backEnd = new BackEndRoutes(options.token(), game);
    files =
        options.staticFolder() == null
            ? null
            : new StaticFiles(options.staticFolder(), headers, dev != null);
  }

  /** Lets in the pages that a cluster's other nodes have served. */
  public void admitOrigins(Predicate<String> ofOtherNodes) {
    origins.ofOtherNodes = ofOtherNodes;
  }

  /** Whether a page from {@code origin} may open a session, having asked for {@code host}. */
  public boolean allowsOrigin(String origin, String host) {
    return origins.allows(origin, host);
  }

  /** Tells browsers of WebTransport from now on. The supplier gives the offer as JSON. */
  public void offerWebTransport(Supplier<String> offer) {
    clientModules.offer = offer;
  }

  @Override
  public void accept(Channel channel, ProtocolContext context) {
    new HttpConnection(channel, context, this, options).start();
  }

  /** Checks a request's head, so that a stranger is refused before the body is read. */
  void admit(WebRequest request) {
    switch (request.path) {
      case "/sgs/ws", "/sgs/sse", "/sgs/poll", "/sgs/send", "/sgs/close" -> {
        origins.admit(request);
        requireGame();
      }
      default -> {
        if (BackEndRoutes.covers(request.path)) {
          backEnd.admit(request);
          requireGame();
        } else if (dev != null && DevAccess.covers(request.path)) {
          DevAccess.admit(request);
        }
      }
    }
  }

  private void requireGame() {
    if (dev != null && !dev.hasGame()) {
      throw new HttpException(
          HttpResponseStatus.SERVICE_UNAVAILABLE,
          "The game is not running. The terminal of sgs dev says why.");
    }
  }

  void route(WebRequest request) {
    if (request.allowedOrigin != null && request.is(HttpMethod.OPTIONS)) {
      request.answer(Origins.preflight());
      return;
    }
    switch (request.path) {
      case "/sgs/ws" ->
          WebSocketUpgrade.accept(
              request,
              webSocketDecoding,
              heartbeats(request),
              request.connection.proxy == null ? frames : proxiedFrames);
      case "/sgs/sse" -> tunnels.openStream(request, heartbeats(request));
      case "/sgs/poll" -> tunnels.poll(request, heartbeats(request));
      case "/sgs/send" -> tunnels.send(request);
      case "/sgs/close" -> tunnels.close(request);
      case "/sgs/webtransport" -> clientModules.serveOffer(request);
      default -> {
        if (BackEndRoutes.covers(request.path)) {
          backEnd.serve(request);
        } else if (dev != null && DevAccess.covers(request.path)) {
          DevAccess.serve(request, dev);
        } else if (request.path.startsWith(PREFIX)) {
          clientModules.serve(request);
        } else if (files != null) {
          files.serve(request);
        } else {
          throw new HttpException(
              HttpResponseStatus.NOT_FOUND,
              "This server has no pages. Set sgs.web.static to a folder of them.");
        }
      }
    }
  }

  private Heartbeats heartbeats(WebRequest request) {
    return heartbeats.computeIfAbsent(
        request.connection.channel.eventLoop(),
        loop -> new Heartbeats(loop, request.connection.context));
  }

  static void runOn(EventLoop loop, Runnable action) {
    if (loop.inEventLoop()) {
      action.run();
      return;
    }
    try {
      loop.execute(action);
    } catch (RejectedExecutionException stopped) {
      // The loop's connections are closed, so there is nobody left to tell.
    }
  }

  /**
   * Closes the tunnels. Call this while the event loops still run, because a polled link has no
   * socket for them to close.
   */
  @Override
  public void close() {
    tunnels.closeAll();
    if (files != null) {
      files.close();
    }
  }
}
