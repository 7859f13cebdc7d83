package io.sgs.wire.rooms;

/** The first byte of each packet, and the limits that both sides know. */
public final class Packets {
  public static final int HELLO = 1;
  public static final int INPUT = 2;
  public static final int WELCOME = 3;
  public static final int STATE = 4;
  public static final int EVENTS = 5;
  public static final int LEFT = 6;
  public static final int UNREACHABLE = 7;

  public static final int VERSION = 1;

  /** The limit on a state or an input packet, so that each fits one datagram. */
  public static final int MAX_BYTES = 1100;

  /** A mask of this many fields is still a positive 32-bit number, which JavaScript needs. */
  public static final int MAX_FIELDS = 30;

  /** The difference of two such numbers is still exact in JavaScript after zigzag coding. */
  public static final long MAX_INTEGER = 1L << 50;

  public static final int MAX_TICKS_PER_SECOND = 60;

  /** An entity's id is its generation, above this many bits for its index. */
  public static final int INDEX_BITS = 16;

  public static final int INDEXES = 1 << INDEX_BITS;
  public static final int GENERATIONS = 1 << 15;

  /** The room's own fields travel as the entity with this index, id and kind. */
  public static final int ROOM = 0;

  /** What a seat knows about itself travels as the entity with this index, id and kind. */
  public static final int SEAT = 1;

  public static final int FIRST_ENTITY = 2;

  private static final int MAX_REASON_BYTES = 1000;

  private Packets() {}

  public static int indexOf(int id) {
    return id & (INDEXES - 1);
  }

  public static byte[] hello() {
    return new byte[] {HELLO, VERSION};
  }

  public static byte[] left() {
    return new byte[] {LEFT, 0};
  }

  /**
   * Says that the player's room runs on another node, to which this client cannot be moved. A long
   * reason is cut short.
   */
  public static byte[] unreachable(String reason) {
    return new PacketWriter()
        .begin(UNREACHABLE, 0)
        .writeText(reason, MAX_REASON_BYTES)
        .toByteArray();
  }

  /** Reads the rest of what {@link #unreachable} wrote. */
  public static String readReason(PacketReader in) {
    return in.readText();
  }

  /** Whether the protocol copes if this packet is lost, repeated or late. */
  public static boolean mayBeLost(byte[] packet) {
    return packet.length > 0 && (packet[0] == STATE || packet[0] == INPUT);
  }
}
