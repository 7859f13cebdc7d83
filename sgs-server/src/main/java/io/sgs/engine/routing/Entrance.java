package io.sgs.engine.routing;

import io.sgs.auth.IdentityCredentials;
import io.sgs.engine.net.RefusingGateway;
import io.sgs.engine.resume.Guide;
import io.sgs.engine.resume.ResumingGateway;
import io.sgs.protocol.ResumableInput;
import io.sgs.protocol.ResumableLink;
import io.sgs.protocol.ResumeRequest;
import io.sgs.protocol.SessionGateway;
import io.sgs.protocol.SessionInput;
import io.sgs.protocol.SessionLink;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BooleanSupplier;

/** One port's way into the engine. Its clients are only ever sent to ports of the same name. */
record Entrance(
    String acceptor, ResumingGateway gateway, Directory directory, BooleanSupplier draining)
    implements SessionGateway, Guide {
  private static final RefusingGateway CLOSED = new RefusingGateway("The server is stopping.");

  @Override
  public SessionInput login(SessionLink link, IdentityCredentials credentials) {
    return draining.getAsBoolean() ? redirect(link, credentials) : gateway.login(link, credentials);
  }

  @Override
  public ResumableInput loginResumable(ResumableLink link, IdentityCredentials credentials) {
    return draining.getAsBoolean()
        ? redirect(link, credentials)
        : lead(gateway.loginResumable(link, credentials));
  }

  /** It comes before authentication, which the other node has to do in any case. */
  private ResumableInput redirect(SessionLink link, IdentityCredentials credentials) {
    List<InetSocketAddress> nodes = draw();
    if (nodes.isEmpty()) {
      return CLOSED.login(link, credentials);
    }
    link.executor().execute(() -> link.loginRedirected(nodes.get(0)));
    return CLOSED;
  }

  @Override
  public ResumableInput resume(ResumableLink link, ResumeRequest request) {
    if (draining.getAsBoolean() && !directory.serving().isEmpty()) {
      link.executor().execute(() -> sendAway(link));
      return CLOSED;
    }
    return lead(gateway.resume(link, request));
  }

  private ResumableInput lead(ResumableInput input) {
    if (input instanceof Follower follower) {
      follower.follow(this);
    }
    return input;
  }

  @Override
  public void nameOtherNodes(ResumableLink link) {
    if (directory.isDirect(acceptor)) {
      link.otherNodes(draw());
    }
  }

  @Override
  public void sendAway(ResumableLink link) {
    link.moveTo(draw());
  }

  private List<InetSocketAddress> draw() {
    return directory.draw(acceptor, gateway.sessions().live().count(), ThreadLocalRandom.current());
  }
}
