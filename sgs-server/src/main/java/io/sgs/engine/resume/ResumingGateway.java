package io.sgs.engine.resume;

import io.sgs.auth.IdentityCredentials;
import io.sgs.engine.net.RefusingGateway;
import io.sgs.engine.session.Sessions;
import io.sgs.protocol.ResumableInput;
import io.sgs.protocol.ResumableLink;
import io.sgs.protocol.ResumeRequest;
import io.sgs.protocol.SessionGateway;
import io.sgs.protocol.SessionInput;
import io.sgs.protocol.SessionLink;
import org.jspecify.annotations.Nullable;

/** The engine's way in, for plain logins, resumable ones, and requests to resume. */
public final class ResumingGateway implements SessionGateway {
  private static final RefusingGateway DEAF = new RefusingGateway(ResumableSession.GONE);

  private final Sessions sessions;
  private final Resumption resumption;
  private final @Nullable Moves moves;

  /** {@code moves} is null outside a cluster. */
  public ResumingGateway(Resumption resumption, @Nullable Moves moves) {
    this.sessions = resumption.sessions();
    this.resumption = resumption;
    this.moves = moves;
  }

  @Override
  public SessionInput login(SessionLink link, IdentityCredentials credentials) {
    return sessions.login(link, credentials);
  }

  @Override
  public ResumableInput loginResumable(ResumableLink link, IdentityCredentials credentials) {
    return sessions.logIn(withNewSession(link), credentials);
  }

  @Override
  public ResumableInput resume(ResumableLink link, ResumeRequest request) {
    if (sessions.isStopping()) {
      return DEAF.resume(link, request);
    }
    long id = ResumeKeys.sessionIdOf(request.key());
    ResumableSession session = resumption.find(id);
    // In a cluster, whatever this node has against a request may be out of date. But what
    // cannot be a key is no session's anywhere, and may be too large to keep waiting.
    if (moves != null
        && id != ResumeKeys.NO_SESSION
        && (session == null || session.objectionTo(request) != null)) {
      ResumableConnection connection = withNewSession(link);
      moves.resume(connection, request);
      return connection;
    }
    if (session == null) {
      link.executor().execute(() -> link.ended(ResumableSession.GONE));
      return DEAF;
    }
    var connection = new ResumableConnection(session, link);
    session.resume(connection, request);
    return connection;
  }

  private ResumableConnection withNewSession(ResumableLink link) {
    return new ResumableConnection(new ResumableSession(resumption), link);
  }

  public Sessions sessions() {
    return sessions;
  }

  public Resumption resumption() {
    return resumption;
  }
}
