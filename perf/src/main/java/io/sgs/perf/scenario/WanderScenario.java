package io.sgs.perf.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.sgs.perf.baseline.Peer;
import io.sgs.perf.baseline.Room;
import io.sgs.perf.baseline.Rules;
import io.sgs.perf.game.RequestGame;
import io.sgs.perf.generator.Alarm;
import io.sgs.perf.generator.Client;
import io.sgs.perf.generator.Count;
import io.sgs.perf.generator.Shard;
import io.sgs.perf.script.Stamp;
import io.sgs.perf.wire.Frames;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongConsumer;

/** The load of Darkstar's request app, which mixes channels, reads and writes. */
@Traits(
    name = "wander",
    description = "wanderers who talk on channels and read and write items",
    timed = "reads",
    clients = 500,
    rate = 5,
    warmUpSeconds = 10,
    seconds = 10,
    flags = "--reloads",
    game = RequestGame.class,
    client = WanderScenario.WanderClient.class,
    rules = WanderScenario.RequestRules.class)
final class WanderScenario implements Scenario {
  /**
   * A wanderer of the request app. Each step moves a square, tells the sector's channel, and reads
   * or writes the square. Reads are timed and must be answered in order. The channel is unreliable,
   * so its messages may be missing; each carries its sender and step, to show a repeat or disorder.
   */
  static final class WanderClient extends Client {
    private static final int WORLD = 1000;
    private static final int SECTOR = 100;
    private static final int MAX_UNANSWERED = 10;

    private record Read(int x, int y, long dueNanos) {}

    private final Deque<Read> reads = new ArrayDeque<>();
    private final StringBuilder text = new StringBuilder();
    private final TextCursor cursor = new TextCursor();
    private final String name = name();
    private int x;
    private int y;
    private int sectorAsked = -1;
    private int sectorJoined = -1;
    private int steps;
    private int lastStepHeard = -1;
    private boolean paused;

    WanderClient(Shard shard, int number) {
      super(shard, number);
      x = shard.random().nextInt(WORLD);
      y = shard.random().nextInt(WORLD);
    }

    @Override
    protected void start() {
      long periodNanos = shard.shape().periodNanos();
      LongConsumer step = this::step;
      var alarm =
          new Alarm() {
            @Override
            protected long ring(long dueNanos) {
              shard.runDue(WanderClient.this, step, dueNanos);
              return periodNanos + shard.random().nextLong(-periodNanos / 4, periodNanos / 4 + 1);
            }
          };
      shard.schedule(alarm, shard.random().nextLong(periodNanos));
    }

    private void step(long dueNanos) {
      paused = reads.size() > (paused ? MAX_UNANSWERED / 2 : MAX_UNANSWERED);
      if (paused) {
        return;
      }
      move();
      text.setLength(0);
      int sector = sectorOf(x, y);
      if (sector != sectorAsked) {
        if (sectorAsked >= 0) {
          appendSector("LeaveChannel ", sectorAsked).append('\n');
        }
        appendSector("JoinChannel ", sector).append('\n');
        sectorAsked = sector;
      }
      appendSector("SendChannel ", sector);
      appendSquare(" ").append(' ').append(number()).append(' ').append(steps).append('\n');
      if (steps++ % 5 == 0) {
        appendSquare("SetItem ").append(' ').append(name).append("\nSetItem ").append(name);
        appendSquare(" ");
      } else {
        appendSquare("GetItem ");
        reads.add(new Read(x, y, dueNanos));
        shard.count(Count.OWED, 1);
      }
      send(Frames.MESSAGE, text.length()).writeCharSequence(text, StandardCharsets.US_ASCII);
    }

    /** Goes to any neighbouring square but the one at (-1, -1), like the original wanderer. */
    private void move() {
      int direction = 1 + shard.random().nextInt(7);
      if (direction >= 4) {
        direction++;
      }
      x = Math.floorMod(x + direction % 3 - 1, WORLD);
      y = Math.floorMod(y + direction / 3 - 1, WORLD);
    }

    private static int sectorOf(int x, int y) {
      return x / SECTOR * WORLD + y / SECTOR;
    }

    private StringBuilder appendSector(String before, int sector) {
      return text.append(before)
          .append("sector-")
          .append(sector / WORLD)
          .append('-')
          .append(sector % WORLD);
    }

    private StringBuilder appendSquare(String before) {
      return text.append(before).append("position-").append(x).append('-').append(y);
    }

    @Override
    protected void joined(long channelId, String channel) {
      String[] parts = channel.split("-", -1);
      sectorJoined = Integer.parseInt(parts[1]) * WORLD + Integer.parseInt(parts[2]);
    }

    @Override
    protected void left(long channelId) {
      sectorJoined = -1;
    }

    @Override
    protected void message(ByteBuf in, int at, int length) {
      Read read = reads.poll();
      cursor.over(in, at, length);
      if (read == null
          || cursor.numberAfter("GetItem position-") != read.x()
          || cursor.numberAfter("-") != read.y()
          || !(cursor.skip(": [Not found]") || cursor.numberAfter(": player-") >= 0)) {
        fault("got a wrong answer to a read: lost, a duplicate or out of order");
      } else {
        shard.completed(read.dueNanos());
      }
    }

    @Override
    protected void channelMessage(long channelId, ByteBuf in, int at, int length) {
      cursor.over(in, at, length);
      int sector =
          cursor.numberAfter("Message on channel sector-") * WORLD + cursor.numberAfter("-");
      int squareSector = sectorOf(cursor.numberAfter(": position-"), cursor.numberAfter("-"));
      int sender = cursor.numberAfter(" ");
      int step = cursor.numberAfter(" ");
      if (sector != sectorJoined || squareSector != sector || step < 0) {
        fault(Stamp.DAMAGED);
      } else if (sender == number()) {
        if (step <= lastStepHeard) {
          fault("heard its step " + step + " late or twice: a duplicate or out of order");
        }
        lastStepHeard = step;
      }
    }
  }

  /** Reads ASCII text in place, without making strings. */
  private static final class TextCursor {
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

  /** The commands of the request app that wanderers use. A wanderer is in one channel at a time. */
  static final class RequestRules implements Rules {
    private final Map<String, Room> rooms = new ConcurrentHashMap<>();
    private final Map<String, String> items = new ConcurrentHashMap<>();

    @Override
    public void message(Peer peer, ByteBuf in, int at, int length) {
      in.toString(at, length, UTF_8).lines().forEach(line -> obey(peer, line.split(" ", 3)));
    }

    private void obey(Peer peer, String[] words) {
      String name = words[1];
      switch (words[0]) {
        case "JoinChannel" -> {
          peer.setState(room(name));
          room(name).join(peer);
        }
        case "LeaveChannel" -> room(name).leave(peer);
        case "SendChannel" -> {
          String text = "Message on channel " + name + ": " + words[2];
          room(name).send(out -> out.writeCharSequence(text, UTF_8));
        }
        case "GetItem" -> {
          String text = "GetItem " + name + ": " + items.getOrDefault(name, "[Not found]");
          peer.send(Frames.MESSAGE, Unpooled.wrappedBuffer(text.getBytes(UTF_8)));
        }
        case "SetItem" -> items.put(name, words[2]);
        default -> {}
      }
    }

    private Room room(String name) {
      return rooms.computeIfAbsent(name, Room::new);
    }

    @Override
    public void disconnected(Peer peer) {
      if (peer.state() instanceof Room room) {
        room.leave(peer);
      }
    }
  }
}
