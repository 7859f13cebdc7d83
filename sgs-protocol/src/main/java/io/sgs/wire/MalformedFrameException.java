package io.sgs.wire;

/** The peer broke the wire format. It has no stack trace, since any peer can cause one. */
public final class MalformedFrameException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public MalformedFrameException(String message) {
    super(message, null, false, false);
  }
}
