package io.sgs.engine.cluster;

import io.sgs.engine.session.Gateway;
import io.sgs.engine.session.ResumableConnection;
import io.sgs.engine.session.ResumeKeys;
import io.sgs.engine.session.Resumption;
import io.sgs.engine.session.Sessions;
import io.sgs.protocol.ResumableInput;
import io.sgs.protocol.ResumableLink;
import io.sgs.protocol.ResumeRequest;
import org.jspecify.annotations.Nullable;

/** A gateway that fetches a session from another node when its client asks to resume here. */
final class MovingGateway extends Gateway {
  private final Moves moves;

  MovingGateway(Sessions sessions, Moves moves) {
    super(sessions);
    this.moves = moves;
  }

  @Override
  protected ResumableInput resume(
      ResumableLink link, ResumeRequest request, @Nullable Resumption found) {
    // Whatever this node has against a request may be out of date. But what cannot be a key is no
    // session's anywhere, and may be too large to keep waiting.
    if (ResumeKeys.sessionIdOf(request.key()) == ResumeKeys.NO_SESSION
        || (found != null && found.objectionTo(request) == null)) {
      return super.resume(link, request, found);
    }
    var connection = new ResumableConnection(sessions.newResumption(), link);
    moves.resume(connection, request);
    return connection;
  }
}
