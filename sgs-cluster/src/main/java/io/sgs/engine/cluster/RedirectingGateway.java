package io.sgs.engine.cluster;

import static java.util.Objects.requireNonNull;

import io.sgs.auth.IdentityCredentials;
import io.sgs.engine.net.RefusingGateway;
import io.sgs.engine.session.Gateway;
import io.sgs.engine.session.ResumableConnection;
import io.sgs.engine.session.Sessions;
import io.sgs.protocol.ResumableInput;
import io.sgs.protocol.ResumableLink;
import io.sgs.protocol.ResumeRequest;
import io.sgs.protocol.SessionGateway;
import io.sgs.protocol.SessionInput;
import io.sgs.protocol.SessionLink;
import io.sgs.wire.PathSupport;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One port's way into the engine. Its clients are only ever sent to ports of the same name. */
record RedirectingGateway(
    String acceptor,
    Gateway gateway,
    Sessions sessions,
    NodeDirectory directory,
    BooleanSupplier draining)
    implements SessionGateway, ResumableConnection.OpenListener {
  private static final RefusingGateway CLOSED = new RefusingGateway("The server is stopping.");

  @Override
  public SessionInput login(SessionLink link, IdentityCredentials credentials) {
    return draining.getAsBoolean() ? redirect(link, credentials) : gateway.login(link, credentials);
  }

  @Override
  public ResumableInput loginResumable(ResumableLink link, IdentityCredentials credentials) {
    return draining.getAsBoolean()
        ? redirect(link, credentials)
        : watch(gateway.loginResumable(link, credentials));
  }

  /** It comes before authentication, which the other node has to do in any case. */
  private ResumableInput redirect(SessionLink link, IdentityCredentials credentials) {
    List<InetSocketAddress> nodes = draw(link);
    if (nodes.isEmpty()) {
      return CLOSED.login(link, credentials);
    }
    link.executor().execute(() -> link.loginRedirected(nodes.get(0)));
    return CLOSED;
  }

  @Override
  public ResumableInput resume(ResumableLink link, ResumeRequest request) {
    if (draining.getAsBoolean() && !directory.serving().isEmpty()) {
      link.executor().execute(() -> link.moveTo(draw(link)));
      return CLOSED;
    }
    return watch(gateway.resume(link, request));
  }

  private ResumableInput watch(ResumableInput input) {
    if (input instanceof ResumableConnection connection) {
      connection.setOpenListener(this);
    }
    return input;
  }

  @Override
  public void opened(ResumableLink link) {
    if (directory.isDirect(acceptor, takesPaths(link))) {
      link.otherNodes(draw(link));
    }
  }

  /** A connection that came through one of these gateways. */
  record Client(ResumableConnection connection) implements RedirectedLink {
    @Override
    public void nameOtherNodes() {
      connection.post(
          link -> {
            if (connection.isOpen()
                && connection.openListener() instanceof RedirectingGateway own) {
              own.opened((ResumableLink) link);
            }
          });
    }

    /** A client that is in a room is left to follow that room. */
    @Override
    public void sendAway() {
      connection
          .loop()
          .execute(
              () -> {
                if (!connection.followsRoom()) {
                  sendAnywhere();
                }
              });
    }

    /** Call it on the link's executor. */
    void sendAnywhere() {
      closeLink(own -> own.draw(connection.link()));
    }

    /** Returns null if the client can be sent to that node. Call it on the link's executor. */
    @Nullable String whyNotTo(Cluster.Member node) {
      return connection.openListener() instanceof RedirectingGateway own
          ? own.directory.whyNotTo(node, own.acceptor, takesPaths(connection.link()))
          : "This client did not come in by a port, so no other node can take it.";
    }

    /** Call it on the link's executor, once {@link #whyNotTo} has had no objection. */
    void sendTo(Cluster.Member node) {
      boolean takesPaths = takesPaths(connection.link());
      closeLink(
          own -> List.of(requireNonNull(NodeAddress.of(node).forClient(own.acceptor, takesPaths))));
    }

    /** This overtakes the outbox, since the next node sends whatever the client has missed. */
    private void closeLink(Function<RedirectingGateway, List<InetSocketAddress>> nodes) {
      // A session that is ending still owes its client the last word.
      if (connection.isOpen()
          && !connection.isClosed()
          && !connection.resumption().session().isEnding()
          && connection.openListener() instanceof RedirectingGateway own) {
        connection.finish();
        ((ResumableLink) connection.link()).moveTo(nodes.apply(own));
      }
    }
  }

  private List<InetSocketAddress> draw(SessionLink link) {
    return directory.draw(
        acceptor, takesPaths(link), sessions.count(), ThreadLocalRandom.current());
  }

  private static boolean takesPaths(SessionLink link) {
    return link instanceof PathSupport support && support.takesPaths();
  }
}
