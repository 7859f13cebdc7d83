package io.sgs.example.snowman;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Locale;

/** Messages to and from words. It shares no code with the game, so it also pins the wire format. */
final class Wire {
  /** By opcode: a name, and the fields that a client receives. What follows a star repeats. */
  private static final List<String> LAYOUTS =
      List.of(
          ("MOVEME:,ATTACK:,GETFLAG:,SCORE:,NEWGAME:is,STARTGAME:,ENDGAME:i,ADDMOB:iffiis,"
                  + "REMOVEMOB:i,MOVEMOB:iffff,STOPMOB:iff,ATTACHOBJ:ii,ATTACKED:iii,RESPAWN:iff,"
                  + "READY:,CHAT:is,HELLO:,WELCOME:is,SCORES:ii*iis,REMATCH:,RECAP:i*iiff,LEAVE:")
              .split(",", -1));

  private Wire() {}

  /** Whether the original game's clients know this message. */
  static boolean isOriginal(ByteBuffer message) {
    return message.get(0) >= 4 && message.get(0) <= 15;
  }

  /** A field is an Integer, a String, or a Point. */
  static ByteBuffer encode(String name, Object... fields) {
    int opcode = LAYOUTS.stream().map(layout -> layout.split(":", -1)[0]).toList().indexOf(name);
    var message = ByteBuffer.allocate(65_000).put((byte) opcode);
    for (Object field : fields) {
      if (field instanceof Point point) {
        message.putFloat((float) point.x()).putFloat((float) point.y());
      } else if (field instanceof String text) {
        message.putInt(text.getBytes(UTF_8).length).put(text.getBytes(UTF_8));
      } else {
        message.putInt((Integer) field);
      }
    }
    return message.flip();
  }

  static String describe(ByteBuffer message) {
    String[] layout = LAYOUTS.get(message.get()).split("[:*]", -1);
    var words = new StringBuilder(layout[0]);
    describe(message, layout[1], words);
    while (layout.length > 2 && message.hasRemaining()) {
      describe(message, layout[2], words.append(","));
    }
    return message.hasRemaining() ? words + " and more" : words.toString();
  }

  private static void describe(ByteBuffer message, String fields, StringBuilder words) {
    for (int i = 0; i < fields.length(); i++) {
      words.append(' ');
      switch (fields.charAt(i)) {
        case 'i' -> words.append(message.getInt());
        case 'f' -> words.append(String.format(Locale.ROOT, "%.1f", message.getFloat()));
        default -> {
          byte[] text = new byte[message.getInt()];
          message.get(text);
          words.append(new String(text, UTF_8));
        }
      }
    }
  }
}
