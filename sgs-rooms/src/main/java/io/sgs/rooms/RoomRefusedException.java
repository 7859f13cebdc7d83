package io.sgs.rooms;

/** The server is too full for another room. Nothing has changed, so the transaction may go on. */
public final class RoomRefusedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  RoomRefusedException(String reason) {
    super(reason);
  }
}
