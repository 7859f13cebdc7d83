package io.sgs.perf.script;

import io.netty.buffer.ByteBuf;
import io.sgs.perf.generator.Count;
import io.sgs.perf.generator.Lane;
import io.sgs.perf.generator.Link;
import io.sgs.perf.wire.Frames;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Leaves and comes back at a fixed rate, taking each way out in turn. A visit is timed from when
 * the departure before it was due until the new session has answered.
 */
final class ChurnClient extends EchoClient {
  private enum Exit {
    LOG_OUT,
    CLOSE,
    RESET,
    /** Logs out and leaves the socket open, for the server to close. */
    LINGER,
    /** Falls silent with the socket open. The next login must make the server close it. */
    ABANDON
  }

  private static final List<Exit> EXITS = List.of(Exit.values());

  /** In someone else's game there is no echo. */
  private final boolean guest;

  /**
   * Whether each visit has a new name. A server that has yet to see the last link close refuses the
   * old one, unless it lets a second login replace the first.
   */
  private final boolean changesName;

  private final Set<Link> leftOpen = new HashSet<>(2);
  private int visits;
  private int overdue;
  private long visitDueNanos;
  private boolean travelling;

  ChurnClient(Lane lane, int number, boolean guest, boolean changesName) {
    super(lane, number);
    this.guest = guest;
    this.changesName = changesName;
  }

  @Override
  protected String name() {
    return changesName ? super.name() + "-" + visits : super.name();
  }

  @Override
  protected void start() {
    lane.pace(this, lane.shape().periodNanos(), this::departureDue);
  }

  private void departureDue(long dueNanos) {
    if (travelling) {
      overdue++;
    } else {
      leave(dueNanos);
    }
  }

  private Exit exit() {
    return EXITS.get((number() + visits) % (guest ? EXITS.size() - 1 : EXITS.size()));
  }

  private void leave(long dueNanos) {
    travelling = true;
    visitDueNanos = dueNanos;
    lane.count(Count.OWED, 1);
    if (exit() == Exit.LOG_OUT || exit() == Exit.LINGER) {
      send(Frames.LOGOUT, 0);
    } else {
      comeBack();
    }
  }

  @Override
  protected void loggedOut() {
    if (travelling) {
      comeBack();
    } else {
      super.loggedOut();
    }
  }

  private void comeBack() {
    Link old = detach();
    if (old == null) {
      return;
    }
    switch (exit()) {
      case LOG_OUT, CLOSE -> old.close();
      case RESET -> old.reset();
      case LINGER, ABANDON -> {
        leftOpen.add(old);
        lane.count(Count.OWED, 1);
      }
    }
    visits++;
    connect(visitDueNanos);
  }

  @Override
  protected void detachedLinkClosed(Link detached) {
    if (leftOpen.remove(detached)) {
      lane.count(Count.SETTLED, 1);
    }
  }

  @Override
  protected void accepted() {
    if (!travelling) {
      ready();
    } else if (guest) {
      lane.completed(visitDueNanos);
      answered();
    } else {
      lane.count(Count.SETTLED, 1);
      request(visitDueNanos);
    }
  }

  @Override
  void answered() {
    travelling = false;
    if (!lane.isRunning()) {
      overdue = 0;
    } else if (overdue > 0) {
      overdue--;
      leave(visitDueNanos + lane.shape().periodNanos());
    }
  }

  @Override
  protected void message(ByteBuf in, int at, int length) {
    if (!guest) {
      super.message(in, at, length);
    }
  }

  @Override
  protected void channelMessage(long channelId, ByteBuf in, int at, int length) {}

  @Override
  protected void joined(long channelId, String channel) {}

  @Override
  protected void left(long channelId) {}
}
