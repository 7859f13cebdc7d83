package io.sgs.engine.net;

import io.sgs.auth.IdentityCredentials;
import io.sgs.protocol.ResumableInput;
import io.sgs.protocol.ResumableLink;
import io.sgs.protocol.ResumeRequest;
import io.sgs.protocol.SessionGateway;
import io.sgs.protocol.SessionLink;

/** Refuses every login, and ignores whatever else its clients send. */
public record RefusingGateway(String reason) implements SessionGateway, ResumableInput {
  @Override
  public ResumableInput login(SessionLink link, IdentityCredentials credentials) {
    link.executor().execute(() -> link.loginRefused(reason));
    return this;
  }

  @Override
  public ResumableInput loginResumable(ResumableLink link, IdentityCredentials credentials) {
    return login(link, credentials);
  }

  /**
   * Closes the link without a reason, so that the client tries again. A reason would tell it that
   * its session is over.
   */
  @Override
  public ResumableInput resume(ResumableLink link, ResumeRequest request) {
    link.executor().execute(link::abort);
    return this;
  }

  @Override
  public void message(byte[] payload) {}

  @Override
  public void channelMessage(long channelId, byte[] payload) {}

  @Override
  public void unreliableMessage(byte[] payload) {}

  @Override
  public void unreliableChannelMessage(long channelId, byte[] payload) {}

  @Override
  public void acknowledge(long position) {}

  @Override
  public void ping() {}

  @Override
  public void logout() {}

  @Override
  public void writable() {}

  @Override
  public void closed() {}
}
