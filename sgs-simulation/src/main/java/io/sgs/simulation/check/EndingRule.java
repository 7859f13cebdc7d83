package io.sgs.simulation.check;

import static java.util.Objects.requireNonNull;

import io.sgs.simulation.history.Attempt;
import io.sgs.simulation.history.Cause;
import io.sgs.simulation.history.Entry;
import io.sgs.simulation.history.Frame;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A resumable session ends only for a logout, a kick, a new login or a limit.
 *
 * <p>The history does not show when the server lost a link or took an acknowledgement. But once a
 * message commits, the server had the link when the client sent it, and has all that the client
 * said before. So each limit is held against the most that the server can have counted.
 */
final class EndingRule implements Rule {
  private static final long ROUNDING_MILLIS = 10;
  private static final long UNACKNOWLEDGED_MILLIS = 60_000;

  /** What the client had done at some moment. */
  private record Mark(long uptimeMillis, long acknowledgedBytes) {}

  private static final class Account {
    final long loginMillis;
    final Set<Integer> rivals = new HashSet<>();

    /** In a cluster, a login that found the session dropped ends it even if it resumes first. */
    final Set<Integer> rivalsAtResume = new HashSet<>();

    final Map<Integer, Mark> byMessage = new HashMap<>();
    Mark knownToServer;
    Mark latestResume;
    long bytesAtPosition;
    long acknowledgedBytes;
    boolean accepted;

    Account(long loginMillis) {
      this.loginMillis = loginMillis;
      this.knownToServer = new Mark(loginMillis, 0);
      this.latestResume = knownToServer;
    }

    void serverHeard(Mark mark) {
      if (mark.uptimeMillis >= knownToServer.uptimeMillis) {
        knownToServer = mark;
      }
    }
  }

  private final Peers peers;
  private final FailureRule failures;
  private final Map<Integer, Account> accounts = new HashMap<>();
  private final List<Entry.Down> downtimes = new ArrayList<>();
  private final Set<Integer> loginsOfThisBoot = new HashSet<>();
  private Entry.ResumeLimits limits = new Entry.ResumeLimits(0, 0, 0);
  private boolean clustered;
  private boolean newcomerReplaces;
  private long settledBytes;

  EndingRule(Peers peers, FailureRule failures) {
    this.peers = peers;
    this.failures = failures;
  }

  @Override
  public void see(Entry entry) {
    if (entry instanceof Entry.Began began) {
      clustered = began.clustered();
      newcomerReplaces = began.newcomerReplaces();
    } else if (entry instanceof Entry.ResumeLimits chosen) {
      limits = chosen;
    } else if (entry instanceof Entry.Down down) {
      downtimes.add(down);
      loginsOfThisBoot.clear();
    } else if (entry instanceof Entry.Settled) {
      settledBytes = bytesOwedToAll();
    } else if (entry instanceof Entry.Opened opened) {
      loginsOfThisBoot.add(opened.connection());
      for (Peer peer : peers.where(each -> each.resumable && each.player.equals(opened.player()))) {
        account(peer.connection).rivals.add(opened.connection());
      }
    } else if (entry instanceof Entry.OptedIn optedIn) {
      open(peers.get(optedIn.connection()), optedIn.millis());
    } else if (entry instanceof Entry.Received received) {
      receive(received.connection(), received.frame());
    } else if (entry instanceof Entry.Reached reached) {
      account(reached.connection()).bytesAtPosition = peers.get(reached.connection()).receivedBytes;
    } else if (entry instanceof Entry.Acknowledged acknowledged) {
      Account account = account(acknowledged.connection());
      account.acknowledgedBytes = account.bytesAtPosition;
    } else if (entry instanceof Entry.AskedToResume resume) {
      Account account = account(resume.connection());
      account.latestResume = new Mark(uptime(resume.millis()), account.bytesAtPosition);
    } else if (entry instanceof Entry.Sent sent && accounts.containsKey(sent.connection())) {
      Account account = account(sent.connection());
      account.byMessage.put(
          sent.number(), new Mark(uptime(sent.millis()), account.acknowledgedBytes));
    } else if (entry instanceof Entry.Dismissed dismissed) {
      Peer peer = peers.get(dismissed.connection());
      Breach.unless(
          !peer.isConnected() || peer.askedToLogOut || mayEnd(peer, dismissed.millis(), true),
          "%s was turned away, and no limit, kick or new login explains it.",
          peer);
    }
  }

  @Override
  public void begin(Attempt attempt) {
    if (attempt.cause() instanceof Cause.Message message
        && accounts.containsKey(message.connection())) {
      Account account = account(message.connection());
      account.serverHeard(account.byMessage.getOrDefault(message.number(), account.knownToServer));
    } else if (attempt.cause() instanceof Cause.Resumed resumed
        && clustered
        && accounts.containsKey(resumed.connection())) {
      Account account = account(resumed.connection());
      account.rivalsAtResume.addAll(account.rivals);
    } else if (attempt.cause() instanceof Cause.Disconnect disconnect && !disconnect.graceful()) {
      Peer peer = peers.get(disconnect.connection());
      boolean dropped = peer.dropped || failures.hasFailed(new Cause.Dropped(peer.connection));
      Breach.unless(
          !peer.resumable || !peer.isConnected() || mayEnd(peer, attempt.millis(), dropped),
          "The session of %s ended, and no limit, kick or new login explains it.",
          peer);
    }
  }

  private void open(Peer peer, long millis) {
    var account = new Account(uptime(millis));
    accounts.put(peer.connection, account);
    for (int login : loginsOfThisBoot) {
      Peer other = peers.get(login);
      if (login != peer.connection
          && other.session == Peer.Session.NONE
          && other.player.equals(peer.player)) {
        account.rivals.add(login);
      }
    }
  }

  private void receive(int connection, Frame frame) {
    Account account = accounts.get(connection);
    if (frame.kind() == Frame.Kind.REFUSED && !frame.text().equals("The login was refused.")) {
      // It never came before the game, so it displaced nobody.
      accounts.values().forEach(each -> each.rivals.remove(connection));
    } else if (account != null && frame.kind() == Frame.Kind.ACCEPTED) {
      account.accepted = true;
    } else if (account != null && frame.kind() == Frame.Kind.RESUMED) {
      account.serverHeard(account.latestResume);
    }
  }

  private boolean mayEnd(Peer peer, long millis, boolean mayBeDropped) {
    Account account = account(peer.connection);
    long now = uptime(millis) + ROUNDING_MILLIS;
    boolean displaced =
        account.rivals.stream()
            .anyMatch(
                rival ->
                    newcomerReplaces || mayBeDropped || account.rivalsAtResume.contains(rival));
    boolean pastGrace = now - account.knownToServer.uptimeMillis >= limits.graceMillis();
    boolean pastBacklog =
        peer.owedBytes - account.knownToServer.acknowledgedBytes > limits.backlogBytes();
    boolean pastBudget = bytesOwedToAll() - settledBytes > limits.budgetBytes();
    boolean pastAge = now - account.loginMillis > 2 * limits.graceMillis() + UNACKNOWLEDGED_MILLIS;
    return !account.accepted
        || displaced
        || (mayBeDropped && (pastGrace || pastBacklog))
        || pastBudget
        || pastAge;
  }

  private long bytesOwedToAll() {
    return peers.where(peer -> peer.resumable).stream().mapToLong(peer -> peer.owedBytes).sum();
  }

  /** Leaves out the time for which the server was down. */
  private long uptime(long millis) {
    return millis
        - downtimes.stream()
            .mapToLong(
                down -> Math.max(0, Math.min(millis, down.untilMillis()) - down.fromMillis()))
            .sum();
  }

  private Account account(int connection) {
    return requireNonNull(accounts.get(connection));
  }
}
