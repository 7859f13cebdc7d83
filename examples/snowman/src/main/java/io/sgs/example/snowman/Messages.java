package io.sgs.example.snowman;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;

/** The game's messages: an opcode byte, then big-endian fields. Text is a length and UTF-8. */
final class Messages {
  static final byte MOVEME = 0;
  static final byte NEWGAME = 4;
  static final byte STARTGAME = 5;
  static final byte ADDMOB = 7;
  static final byte REMOVEMOB = 8;
  static final byte MOVEMOB = 9;
  static final byte STOPMOB = 10;
  static final byte READY = 14;
  static final byte CHAT = 15;

  // The kinds of thing that ADDMOB adds.
  static final int SNOWMAN = 0;
  static final int FLAG = 1;
  static final int GOAL = 2;

  /** Longer text is cut, so that a name or a chat line always fits in a message. */
  private static final int MAX_TEXT_CHARACTERS = 1000;

  private Messages() {}

  static ByteBuffer newGame(int yourId, String map) {
    return withText(start(NEWGAME).putInt(yourId), map);
  }

  static ByteBuffer addMob(int id, Point at, int kind, Team team, String name) {
    return withText(put(start(ADDMOB).putInt(id), at).putInt(kind).putInt(team.wireCode), name);
  }

  static ByteBuffer ready() {
    return start(READY).flip();
  }

  static ByteBuffer startGame() {
    return start(STARTGAME).flip();
  }

  static ByteBuffer moveMob(int id, Point from, Point to) {
    return put(put(start(MOVEMOB).putInt(id), from), to).flip();
  }

  static ByteBuffer stopMob(int id, Point at) {
    return put(start(STOPMOB).putInt(id), at).flip();
  }

  static ByteBuffer removeMob(int id) {
    return start(REMOVEMOB).putInt(id).flip();
  }

  static ByteBuffer chat(int speakerId, String text) {
    return withText(start(CHAT).putInt(speakerId), text);
  }

  static Point readPoint(ByteBuffer message) {
    return new Point(message.getFloat(), message.getFloat());
  }

  static String readText(ByteBuffer message) {
    int length = message.getInt();
    // The client chose this number, so check it before allocating.
    if (length < 0 || length > message.remaining()) {
      throw new BufferUnderflowException();
    }
    byte[] text = new byte[length];
    message.get(text);
    return new String(text, UTF_8);
  }

  /** Has room for the fixed fields of any message. */
  private static ByteBuffer start(byte opcode) {
    return ByteBuffer.allocate(32).put(opcode);
  }

  private static ByteBuffer put(ByteBuffer message, Point point) {
    return message.putFloat(point.x()).putFloat(point.y());
  }

  private static ByteBuffer withText(ByteBuffer fields, String text) {
    int characters = Math.min(text.codePointCount(0, text.length()), MAX_TEXT_CHARACTERS);
    byte[] bytes = text.substring(0, text.offsetByCodePoints(0, characters)).getBytes(UTF_8);
    return ByteBuffer.allocate(fields.position() + 4 + bytes.length)
        .put(fields.flip())
        .putInt(bytes.length)
        .put(bytes)
        .flip();
  }
}
