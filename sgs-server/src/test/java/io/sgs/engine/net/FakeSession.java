package io.sgs.engine.net;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.sgs.auth.IdentityCredentials;
import io.sgs.auth.NamePasswordCredentials;
import io.sgs.protocol.SessionInput;
import io.sgs.protocol.SessionLink;
import java.util.function.Consumer;

/** Stands in for the engine's side of one link, and records what it is told. */
public class FakeSession implements SessionInput {
  public final Events events = new Events();
  public final SessionLink link;
  public final NamePasswordCredentials credentials;

  /** Makes the inbox hold one message. */
  public volatile boolean pauseAfterEachMessage;

  public FakeSession(SessionLink link, IdentityCredentials credentials) {
    this.link = link;
    this.credentials = (NamePasswordCredentials) credentials;
  }

  /** One char for each byte. */
  public static String text(byte[] bytes) {
    return new String(bytes, ISO_8859_1);
  }

  public static byte[] bytes(String text) {
    return text.getBytes(ISO_8859_1);
  }

  /** Uses the link as the engine would: on its executor, with a flush after. */
  public void later(Consumer<SessionLink> action) {
    link.executor()
        .execute(
            () -> {
              action.accept(link);
              link.flush();
            });
  }

  @Override
  public void message(byte[] payload) {
    events.add("message " + text(payload));
    if (pauseAfterEachMessage) {
      link.pauseReading();
    }
  }

  @Override
  public void channelMessage(long channelId, byte[] payload) {
    events.add("channel " + channelId + " " + text(payload));
  }

  @Override
  public void logout() {
    events.add("logout");
  }

  @Override
  public void writable() {
    events.add("writable");
  }

  @Override
  public void closed() {
    events.add("closed");
  }
}
