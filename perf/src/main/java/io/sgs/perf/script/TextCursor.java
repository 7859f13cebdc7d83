package io.sgs.perf.script;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;

/** Reads ASCII text in place, without making strings. */
final class TextCursor {
  private ByteBuf in = Unpooled.EMPTY_BUFFER;
  private int at;
  private int end;

  void over(ByteBuf bytes, int start, int length) {
    in = bytes;
    at = start;
    end = start + length;
  }

  /** Passes {@code text} if it comes next. */
  boolean skip(String text) {
    if (end - at < text.length()) {
      return false;
    }
    for (int i = 0; i < text.length(); i++) {
      if (in.getByte(at + i) != text.charAt(i)) {
        return false;
      }
    }
    at += text.length();
    return true;
  }

  /** Passes {@code text} and returns the number after it, or -1 if either is missing. */
  int numberAfter(String text) {
    int number = -1;
    if (skip(text)) {
      for (; at < end && in.getByte(at) >= '0' && in.getByte(at) <= '9'; at++) {
        number = Math.max(number, 0) * 10 + in.getByte(at) - '0';
      }
    }
    return number;
  }
}
