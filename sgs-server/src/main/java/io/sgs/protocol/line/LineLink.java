package io.sgs.protocol.line;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.sgs.app.Delivery;
import io.sgs.auth.NamePasswordCredentials;
import io.sgs.protocol.ChannelInfo;
import io.sgs.protocol.ProtocolContext;
import io.sgs.protocol.SessionInput;
import io.sgs.protocol.StreamLink;
import io.sgs.protocol.line.Escapes.BadEscapeException;
import org.jspecify.annotations.Nullable;

/** One connection that speaks in lines. */
final class LineLink extends StreamLink {
  static final int MAX_MESSAGE_BYTES = 65_524;

  /** Room for the longest message and channel name with every byte escaped. */
  static final int MAX_LINE_BYTES = 300_000;

  private static final int BYTE_ORDER_MARK = 0xefbbbf;
  private static final String HTTP_SUFFIX = " HTTP/1.1";

  /** How much of the unfinished line is known to hold no line feed. */
  private int searchedBytes;

  /** In the order joined. With sgs.channel.replace, several channels can have one name. */
  private @Nullable ListMultimap<String, Long> channelIds;

  private boolean accepted;
  private boolean loggingOut;

  LineLink(Channel channel, ProtocolContext context) {
    super(channel, context);
  }

  @Override
  protected boolean decode(ByteBuf in) {
    int from = in.readerIndex();
    int lineFeed = in.indexOf(from + searchedBytes, in.writerIndex(), (byte) '\n');
    int length = lineFeed < 0 ? in.readableBytes() : lineFeed - from;
    if (length > MAX_LINE_BYTES) {
      reject("A line is longer than " + MAX_LINE_BYTES + " bytes.");
      return false;
    }
    if (lineFeed < 0) {
      searchedBytes = length;
      return false;
    }
    searchedBytes = 0;
    in.readerIndex(lineFeed + 1);
    readLine(in, from, lineFeed);
    return true;
  }

  /** A pipe that ends is a logout, so that the replies to its lines still arrive. */
  @Override
  protected void endOfInput(ByteBuf rest) {
    readLine(rest, rest.readerIndex(), rest.writerIndex());
    SessionInput input = input();
    if (input == null) {
      closeAfterFlush();
    } else if (!loggingOut) {
      logOut(input);
    }
  }

  private void logOut(SessionInput input) {
    loggingOut = true;
    pauseDecoding(); // for good: nothing after a logout counts
    if (accepted) {
      input.logout();
    }
  }

  private void readLine(ByteBuf line, int start, int end) {
    int to = end > start && line.getByte(end - 1) == '\r' ? end - 1 : end;
    boolean marked = to - start >= 3 && line.getUnsignedMedium(start) == BYTE_ORDER_MARK;
    int from = marked ? start + 3 : start;
    while (from < to && line.getByte(from) == ' ') {
      from++;
    }
    if (from == to) {
      return;
    }
    int commandEnd = wordEnd(line, from, to);
    Command command = Command.find(line, from, commandEnd);
    if (command == null) {
      unknownCommand(line, from, to);
      return;
    }
    try {
      run(command, line, Math.min(commandEnd + 1, to), to);
    } catch (BadEscapeException e) {
      answer("error", "A backslash must start one of \\\\, \\n, \\r, \\t or \\xHH.");
    }
  }

  private void unknownCommand(ByteBuf line, int from, int to) {
    int suffix = HTTP_SUFFIX.length();
    if (to - from > suffix && line.toString(to - suffix, suffix, US_ASCII).equals(HTTP_SUFFIX)) {
      // Otherwise any web page could post commands here through its visitor's browser.
      reject("This port does not speak HTTP.");
    } else {
      answer("error", "Unknown command. " + Command.USAGE);
    }
  }

  private void run(Command command, ByteBuf line, int from, int to) throws BadEscapeException {
    SessionInput input = input();
    if (command == Command.HELP) {
      answer("help", Command.USAGE);
    } else if (input == null) {
      if (command == Command.LOGIN) {
        readLogin(line, from, to);
      } else {
        reject("Log in first: login NAME [PASSWORD]");
      }
    } else if (command == Command.SEND) {
      byte[] payload = Escapes.read(line, from, to);
      if (fits(payload)) {
        input.message(payload);
      }
    } else if (command == Command.CHANNEL) {
      readChannelMessage(input, line, from, to);
    } else if (command == Command.LOGOUT) {
      logOut(input);
    } else {
      reject("This connection has already logged in.");
    }
  }

  private void readLogin(ByteBuf line, int from, int to) throws BadEscapeException {
    int nameEnd = wordEnd(line, from, to);
    if (nameEnd == from) {
      answer("error", "A name is needed: login NAME [PASSWORD]");
      return;
    }
    String name = new String(Escapes.read(line, from, nameEnd), UTF_8);
    String password = new String(Escapes.read(line, Math.min(nameEnd + 1, to), to), UTF_8);
    login(new NamePasswordCredentials(name, password.toCharArray(), remoteAddress()));
    // A pipe does not wait for the answer, and the engine would drop what came before it.
    pauseDecoding();
  }

  private void readChannelMessage(SessionInput input, ByteBuf line, int from, int to)
      throws BadEscapeException {
    int nameEnd = wordEnd(line, from, to);
    String name = new String(Escapes.read(line, from, nameEnd), UTF_8);
    byte[] payload = Escapes.read(line, Math.min(nameEnd + 1, to), to);
    Long id = channelIds == null ? null : Iterables.getLast(channelIds.get(name), null);
    if (id == null) {
      answer("error", "You are not in that channel. Use a name from a 'joined' line.");
    } else if (fits(payload)) {
      input.channelMessage(id, payload);
    }
  }

  private boolean fits(byte[] payload) {
    if (payload.length > MAX_MESSAGE_BYTES) {
      answer(
          "error",
          "The message has %d bytes, over the limit of %d. Send less at a time."
              .formatted(payload.length, MAX_MESSAGE_BYTES));
      return false;
    }
    return true;
  }

  private static int wordEnd(ByteBuf line, int from, int to) {
    int space = line.indexOf(from, to, (byte) ' ');
    return space < 0 ? to : space;
  }

  /** These lines bypass the engine's outbox and its limit, so one who does not read gets none. */
  private void answer(String keyword, String text) {
    if (isWritable()) {
      endLine(startLine(keyword + ' ' + text, 0));
    }
  }

  @Override
  public void loginAccepted() {
    accepted = true;
    endLine(startLine("welcome", 0));
    if (loggingOut) {
      executor().execute(requireNonNull(input())::logout);
    } else {
      resumeDecoding();
    }
  }

  @Override
  public void loginRefused(String reason) {
    writeText("refused ", reason.getBytes(UTF_8));
    closeAfterFlush();
  }

  @Override
  public void message(byte[] payload, Delivery delivery) {
    writeText("message ", payload);
  }

  @Override
  public void joined(ChannelInfo channel) {
    if (channelIds == null) {
      channelIds = ArrayListMultimap.create(2, 1);
    }
    channelIds.put(asTyped(channel), channel.id());
    endLine(startChannelLine("joined ", channel, 0));
  }

  @Override
  public void left(ChannelInfo channel) {
    if (channelIds != null) {
      channelIds.remove(asTyped(channel), channel.id());
    }
    endLine(startChannelLine("left ", channel, 0));
  }

  @Override
  public void channelMessage(ChannelInfo channel, byte[] payload, Delivery delivery) {
    ByteBuf out = startChannelLine("channel ", channel, 1 + payload.length).writeByte(' ');
    Escapes.writeText(out, payload);
    endLine(out);
  }

  @Override
  public void loggedOut() {
    endLine(startLine("goodbye", 0));
    closeAfterFlush();
  }

  @Override
  public void disconnected(@Nullable String reason) {
    if (reason == null) {
      endLine(startLine("disconnected", 0));
    } else {
      writeText("disconnected ", reason.getBytes(UTF_8));
    }
    closeAfterFlush();
  }

  /** The name as it comes back from a client: UTF-8 cannot carry half a surrogate pair. */
  private static String asTyped(ChannelInfo channel) {
    String typed = new String(channel.name().getBytes(UTF_8), UTF_8);
    return typed.equals(channel.name()) ? channel.name() : typed;
  }

  private void writeText(String prefix, byte[] text) {
    ByteBuf out = startLine(prefix, text.length);
    Escapes.writeText(out, text);
    endLine(out);
  }

  private ByteBuf startChannelLine(String prefix, ChannelInfo channel, int moreBytes) {
    byte[] name = channel.name().getBytes(UTF_8);
    ByteBuf out = startLine(prefix, name.length + moreBytes);
    Escapes.writeWord(out, name);
    return out;
  }

  private ByteBuf startLine(String prefix, int moreBytes) {
    ByteBuf out = output(prefix.length() + moreBytes + 1);
    out.writeCharSequence(prefix, US_ASCII);
    return out;
  }

  private static void endLine(ByteBuf out) {
    out.writeByte('\n');
  }
}
