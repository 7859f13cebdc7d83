package io.sgs.wire;

/** The first byte of each frame. */
public final class Opcodes {
  public static final int LOGIN = 0x10;
  public static final int LOGIN_ACCEPTED = 0x11;
  public static final int LOGIN_REFUSED = 0x12;
  public static final int LOGIN_REDIRECT = 0x13;
  public static final int SUSPEND = 0x14;
  public static final int SUSPENDED = 0x15;
  public static final int RESUME = 0x16;
  public static final int RELOCATE_TO = 0x17;
  public static final int RELOCATE = 0x18;
  public static final int RELOCATED = 0x19;
  public static final int RELOCATE_REFUSED = 0x1a;
  public static final int RECONNECT = 0x20;
  public static final int RECONNECTED = 0x21;
  public static final int RECONNECT_REFUSED = 0x22;
  public static final int MESSAGE = 0x30;
  public static final int LOGOUT = 0x40;
  public static final int LOGGED_OUT = 0x41;

  /** Only for clients that logged in with {@link Frames#FEATURE_DISCONNECT_REASON}. */
  public static final int DISCONNECTED = 0x42;

  public static final int JOINED = 0x50;
  public static final int LEFT = 0x51;
  public static final int CHANNEL_MESSAGE = 0x52;

  // Only for clients that logged in with Frames.FEATURE_RESUME.
  public static final int RESUMABLE_ACCEPTED = 0x1b;
  public static final int PROGRESS = 0x23;
  public static final int ACKNOWLEDGE = 0x24;
  public static final int PING = 0x25;
  public static final int NODES = 0x26;
  public static final int MOVE = 0x27;
  public static final int UNRELIABLE_MESSAGE = 0x31;
  public static final int UNRELIABLE_CHANNEL_MESSAGE = 0x53;

  /** A packet of a room. The server sends these only on a link whose client has sent one. */
  public static final int ROOM = 0x60;

  private Opcodes() {}
}
