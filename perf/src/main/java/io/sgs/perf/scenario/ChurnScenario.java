package io.sgs.perf.scenario;

import io.netty.buffer.ByteBuf;
import io.sgs.perf.baseline.NamedRules;
import io.sgs.perf.baseline.Peer;
import io.sgs.perf.generator.Client;
import io.sgs.perf.generator.Count;
import io.sgs.perf.generator.Link;
import io.sgs.perf.generator.Shard;
import io.sgs.perf.process.UsageException;
import io.sgs.perf.script.RawClient;
import io.sgs.perf.server.Gauges;
import io.sgs.perf.server.ServerProcess;
import io.sgs.perf.trial.Trial;
import io.sgs.perf.wire.Frames;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Clients leave in every way and come back, and no memory or socket may be left over. */
@Traits(
    name = "churn",
    description = "clients come and go; nothing may leak",
    timed = "visits, from leaving to being answered again",
    clients = 1000,
    rate = 1,
    warmUpSeconds = 15,
    seconds = 15,
    runsOnNodes = false,
    rules = ChurnScenario.ChurnRules.class)
final class ChurnScenario implements Scenario {
  @Override
  public void configure(SizeOptions options, ServerChoice server) {
    UsageException.unless(
        !options.resumable,
        "--resumable does not go with churn, whose sessions must end with their links.");
    if (server.app() && options.maxGrowthPercent == null) {
      // What a real game holds at a given moment, such as matches and their timers, varies more.
      options.maxGrowthPercent = 10.0;
    }
  }

  @Override
  public Map<String, String> settings(Load load) {
    var settings = new HashMap<String, String>();
    // A client may be back before the server has seen its last link close.
    settings.put("sgs.login.replace", "true");
    if (load.server().app()) {
      // A cache that is still filling would look like a leak, and this one is full after warm-up.
      settings.put("sgs.data.cache.size", "256k");
    }
    return settings;
  }

  @Override
  public Class<? extends Client> client(Load load) {
    if (load.server().app()) {
      return Guest.class;
    }
    return load.server().target() ? NewGuest.class : ChurnClient.class;
  }

  @Override
  public void play(Trial trial, Load load) {
    ServerProcess server = trial.rig().server();
    long socketsAtBoot = server == null ? -1 : server.openSockets();
    var steady = new Steady(trial, load);
    trial.stop(steady.crowd());
    trial.awaitSessions(load.clients());
    Gauges warm = trial.live();
    steady.crowd().start();
    steady.measure();
    trial.awaitSessions(load.clients());
    if (server != null && socketsAtBoot >= 0 && !trial.rig().isInProcess()) {
      long expected = socketsAtBoot + load.clients();
      trial.await(
          () -> server.openSockets() <= expected,
          server::openSockets,
          () -> "The server leaked %d sockets.".formatted(server.openSockets() - expected));
    }
    Leaks.check(trial, load, warm);
  }

  /**
   * Leaves and comes back at a fixed rate, taking each way out in turn. A visit is timed from when
   * the departure before it was due until the new session has answered.
   */
  static class ChurnClient extends RawClient {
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

    private final Set<Link> leftOpen = new HashSet<>(2);
    int visits;
    private int overdue;
    long visitDueNanos;
    private boolean travelling;

    ChurnClient(Shard shard, int number) {
      super(shard, number);
    }

    @Override
    protected void start() {
      shard.pace(this, shard.shape().periodNanos(), this::departureDue);
    }

    private void departureDue(long dueNanos) {
      if (travelling) {
        overdue++;
      } else {
        leave(dueNanos);
      }
    }

    private Exit exit() {
      return EXITS.get((number() + visits) % exits());
    }

    /** How many of the ways out it takes. */
    int exits() {
      return EXITS.size();
    }

    private void leave(long dueNanos) {
      travelling = true;
      visitDueNanos = dueNanos;
      shard.count(Count.OWED, 1);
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
          shard.count(Count.OWED, 1);
        }
      }
      visits++;
      connect(visitDueNanos);
    }

    @Override
    protected void detachedLinkClosed(Link detached) {
      if (leftOpen.remove(detached)) {
        shard.count(Count.SETTLED, 1);
      }
    }

    @Override
    protected void accepted() {
      if (travelling) {
        arrived();
      } else {
        ready();
      }
    }

    void arrived() {
      shard.count(Count.SETTLED, 1);
      request(visitDueNanos);
    }

    @Override
    protected void answered() {
      travelling = false;
      if (!shard.isRunning()) {
        overdue = 0;
      } else if (overdue > 0) {
        overdue--;
        leave(visitDueNanos + shard.shape().periodNanos());
      }
    }

    @Override
    protected void channelMessage(long channelId, ByteBuf in, int at, int length) {}

    @Override
    protected void joined(long channelId, String channel) {}

    @Override
    protected void left(long channelId) {}
  }

  /**
   * Assumes nothing of the game: neither an echo, nor that a new login closes an abandoned link. It
   * keeps one name, so that what a game stores for each new player is no leak.
   */
  static class Guest extends ChurnClient {
    Guest(Shard shard, int number) {
      super(shard, number);
    }

    @Override
    int exits() {
      return super.exits() - 1;
    }

    @Override
    void arrived() {
      shard.completed(visitDueNanos);
      answered();
    }

    @Override
    protected void message(ByteBuf in, int at, int length) {}
  }

  /**
   * Has a new name for each visit. A server that has yet to see the last link close refuses the old
   * name, unless it lets a second login replace the first.
   */
  static final class NewGuest extends Guest {
    NewGuest(Shard shard, int number) {
      super(shard, number);
    }

    @Override
    protected String name() {
      return super.name() + "-" + visits;
    }
  }

  static final class ChurnRules extends NamedRules {
    @Override
    public void message(Peer peer, ByteBuf in, int at, int length) {
      peer.send(Frames.MESSAGE, in, at, length);
    }
  }
}
