package io.sgs.engine.session;

import io.sgs.auth.IdentityCredentials;
import io.sgs.engine.net.RefusingGateway;
import io.sgs.protocol.ResumableInput;
import io.sgs.protocol.ResumableLink;
import io.sgs.protocol.ResumeRequest;
import io.sgs.protocol.SessionGateway;
import io.sgs.protocol.SessionInput;
import io.sgs.protocol.SessionLink;
import org.jspecify.annotations.Nullable;

/** The engine's way in, for plain logins, resumable ones, and requests to resume. */
public class Gateway implements SessionGateway {
  private static final RefusingGateway DEAF = new RefusingGateway(Resumption.GONE);

  protected final Sessions sessions;

  public Gateway(Sessions sessions) {
    this.sessions = sessions;
  }

  @Override
  public final SessionInput login(SessionLink link, IdentityCredentials credentials) {
    return sessions.logIn(new Connection(new Session(sessions, false), link), credentials);
  }

  @Override
  public final ResumableInput loginResumable(ResumableLink link, IdentityCredentials credentials) {
    return sessions.logIn(new ResumableConnection(sessions.newResumption(), link), credentials);
  }

  @Override
  public final ResumableInput resume(ResumableLink link, ResumeRequest request) {
    return sessions.isStopping()
        ? DEAF.resume(link, request)
        : resume(link, request, sessions.resumable.find(ResumeKeys.sessionIdOf(request.key())));
  }

  /** {@code found} belongs to the session that the request's key names, if that is here. */
  protected ResumableInput resume(
      ResumableLink link, ResumeRequest request, @Nullable Resumption found) {
    if (found == null) {
      link.executor().execute(() -> link.ended(Resumption.GONE));
      return DEAF;
    }
    var connection = new ResumableConnection(found, link);
    found.resume(connection, request);
    return connection;
  }
}
