package io.sgs.example.snowman;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * The game's messages: an opcode byte, then big-endian fields. A point is two floats, and text is a
 * length and UTF-8. examples/snowman/README.md lists them.
 */
public final class Messages {
  public static final byte MOVEME = 0;
  public static final byte ATTACK = 1;
  public static final byte GETFLAG = 2;
  public static final byte SCORE = 3;
  public static final byte NEWGAME = 4;
  public static final byte STARTGAME = 5;
  public static final byte ENDGAME = 6;
  public static final byte ADDMOB = 7;
  public static final byte REMOVEMOB = 8;
  public static final byte MOVEMOB = 9;
  public static final byte STOPMOB = 10;
  public static final byte ATTACHOBJ = 11;
  public static final byte ATTACKED = 12;
  public static final byte RESPAWN = 13;
  public static final byte READY = 14;
  public static final byte CHAT = 15;

  // The rest are not in the original game. WELCOME and SCORES go only to those who have said HELLO.
  public static final byte HELLO = 16;
  public static final byte WELCOME = 17;
  public static final byte SCORES = 18;
  public static final byte REMATCH = 19;
  public static final byte RECAP = 20;
  public static final byte LEAVE = 21;

  /** Where a RECAP finds its player. The order is that of their codes. */
  enum Phase {
    LOBBY,
    LOADING,
    PLAYING,
    OVER
  }

  // The kinds of thing that ADDMOB adds.
  private static final int SNOWMAN = 0;
  private static final int FLAG = 1;
  private static final int GOAL = 2;

  private static final int MAX_CHAT_CHARACTERS = 1000;

  private Messages() {}

  static ByteBuffer welcome(int pace, String map) {
    return withText(start(WELCOME).putInt(pace), map);
  }

  static ByteBuffer newGame(int yourId) {
    return withText(start(NEWGAME).putInt(yourId), SceneryService.MAP_NAME);
  }

  static ByteBuffer addSnowman(int id, Point at, String name) {
    return addMob(id, at, SNOWMAN, Team.of(id), name);
  }

  static ByteBuffer addFlag(Team team) {
    return addMob(team.flagId, team.home(), FLAG, team, team.flagName);
  }

  static ByteBuffer addGoalForFlag(Team team) {
    return addMob(team.flagId + 2, team.opponent().home(), GOAL, team.opponent(), "Goal");
  }

  static ByteBuffer ready() {
    return start(READY).flip();
  }

  static ByteBuffer startGame() {
    return start(STARTGAME).flip();
  }

  static ByteBuffer endGame(Team winner) {
    return start(ENDGAME).putInt(winner.wireCode).flip();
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

  static ByteBuffer attachObj(int flagId, int carrierId) {
    return start(ATTACHOBJ).putInt(flagId).putInt(carrierId).flip();
  }

  static ByteBuffer attacked(int throwerId, int targetId, int damage) {
    return start(ATTACKED).putInt(throwerId).putInt(targetId).putInt(damage).flip();
  }

  static ByteBuffer respawn(int id, Point at) {
    return put(start(RESPAWN).putInt(id), at).flip();
  }

  static ByteBuffer chat(int speakerId, String text) {
    int characters = Math.min(text.codePointCount(0, text.length()), MAX_CHAT_CHARACTERS);
    String cut = text.substring(0, text.offsetByCodePoints(0, characters));
    return withText(start(CHAT).putInt(speakerId), cut);
  }

  static ByteBuffer scores(Score yours, List<Score> top) {
    ByteBuffer message = start(SCORES).putInt(yours.wins()).putInt(yours.losses());
    for (Score score : top) {
      byte[] name = score.name().getBytes(UTF_8);
      message = grow(message, 12 + name.length).putInt(score.wins()).putInt(score.losses());
      message.putInt(name.length).put(name);
    }
    return message.flip();
  }

  /** Adds what ADDMOB leaves out. Outside a match there are no flags or snowmen. */
  @SuppressWarnings("EnumOrdinal")
  static ByteBuffer recap(Phase phase, List<Flag> flags, List<Snowman> snowmen) {
    ByteBuffer message = start(RECAP).putInt(phase.ordinal());
    message = grow(message, 16 * (flags.size() + snowmen.size()));
    for (Flag flag : flags) {
      put(message.putInt(flag.id()).putInt(flag.carrierId()), flag.position());
    }
    for (Snowman snowman : snowmen) {
      put(message.putInt(snowman.id()).putInt(snowman.health()), snowman.destination());
    }
    return message.flip();
  }

  public static Point readPoint(ByteBuffer message) {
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

  private static ByteBuffer addMob(int id, Point at, int kind, Team team, String name) {
    return withText(put(start(ADDMOB).putInt(id), at).putInt(kind).putInt(team.wireCode), name);
  }

  /** Has room for the fixed fields of any message. */
  private static ByteBuffer start(byte opcode) {
    return ByteBuffer.allocate(32).put(opcode);
  }

  private static ByteBuffer put(ByteBuffer message, Point point) {
    return message.putFloat((float) point.x()).putFloat((float) point.y());
  }

  private static ByteBuffer withText(ByteBuffer message, String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return grow(message, 4 + bytes.length).putInt(bytes.length).put(bytes).flip();
  }

  private static ByteBuffer grow(ByteBuffer message, int moreBytes) {
    return ByteBuffer.allocate(message.position() + moreBytes).put(message.flip());
  }
}
