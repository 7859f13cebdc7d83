package io.sgs.protocol.line;

import io.netty.buffer.ByteBuf;
import org.jspecify.annotations.Nullable;

/** The first word of a client's line. */
enum Command {
  SEND,
  CHANNEL,
  LOGIN,
  LOGOUT,
  HELP;

  static final String USAGE =
      "The commands are: login NAME [PASSWORD], send TEXT, channel NAME TEXT, logout, help.";

  private static final Command[] ALL = values();

  /** The command spelt, in either case, between two indexes of {@code line}; null if none is. */
  static @Nullable Command find(ByteBuf line, int from, int to) {
    for (Command command : ALL) {
      if (command.isSpelt(line, from, to)) {
        return command;
      }
    }
    return null;
  }

  private boolean isSpelt(ByteBuf line, int from, int to) {
    if (to - from != name().length()) {
      return false;
    }
    for (int i = from; i < to; i++) {
      if ((line.getByte(i) & ~0x20) != name().charAt(i - from)) {
        return false;
      }
    }
    return true;
  }
}
