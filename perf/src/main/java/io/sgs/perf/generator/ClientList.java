package io.sgs.perf.generator;

import com.google.common.base.Throwables;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * A shard's clients, and what is done to all of them. That goes in slices, so that the shard keeps
 * reading meanwhile. Shard thread only.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Scheduled work reports through the shard's fault().
final class ClientList {
  private static final int SLICE = 128;
  private static final int MAX_LOGINS_UNDER_WAY = 512;
  private static final int MAX_TRICKLING_LOGINS = 4;
  private static final int MAX_OWED_WHILE_FINISHING = 256;

  private final Shard shard;
  private final Tally tally;
  private final Script script;
  private final int firstNumber;
  private final int stride;
  private final List<Client> clients = new ArrayList<>();

  ClientList(Shard shard, Tally tally, Script script, int firstNumber, int stride) {
    this.shard = shard;
    this.tally = tally;
    this.script = script;
    this.firstNumber = firstNumber;
    this.stride = stride;
  }

  /** Not in slices: a client that became ready between two would be started twice. */
  void start() {
    clients.stream().filter(Client::isReady).forEach(client -> shard.run(client, Client::start));
  }

  /** A last question from each of a million clients must not all be sent at once. */
  void finish() {
    long limit = sentLessReceived() + MAX_OWED_WHILE_FINISHING;
    sweep(Client::finish, () -> sentLessReceived() < limit);
  }

  void disturb() {
    sweep(Client::disturb, () -> true);
  }

  void drop() {
    sweep(client -> disconnect(client, Link::close), () -> true);
  }

  void reset() {
    clients.forEach(client -> disconnect(client, Link::reset));
  }

  void grow(Order order) {
    int from = clients.size();
    int to = (order.clients() - firstNumber + stride - 1) / stride;
    long startNanos = shard.nowNanos();
    boolean openLoop = order.kind() == Order.Kind.STORM || order.rampNanos() > 0;
    int mostUnderWay =
        order.kind() == Order.Kind.TRICKLE ? MAX_TRICKLING_LOGINS : MAX_LOGINS_UNDER_WAY;
    inSlices(
        () -> clients.size() >= to || tally.get(Count.FAULTS) > 0,
        () -> {
          shard.readClock();
          double share = (clients.size() - from + 1.0) / (to - from);
          long dueNanos =
              openLoop ? startNanos + (long) (share * order.rampNanos()) : shard.nowNanos();
          long underWay = clients.size() - tally.get(Count.READY);
          if (dueNanos > shard.nowNanos() || (!openLoop && underWay >= mostUnderWay)) {
            return false;
          }
          addClient(dueNanos);
          return true;
        });
  }

  private void addClient(long dueNanos) {
    int number = firstNumber + stride * clients.size();
    try {
      Client client = script.newClient(shard, number);
      clients.add(client);
      client.connect(dueNanos);
    } catch (RuntimeException | LinkageError e) {
      shard.fault(
          "the generator could not start client %d: %s"
              .formatted(number, Throwables.getRootCause(e)));
    }
  }

  private void sweep(Consumer<Client> step, BooleanSupplier mayGoOn) {
    Iterator<Client> remaining = List.copyOf(clients).iterator();
    inSlices(
        () -> !remaining.hasNext(),
        () -> {
          if (!mayGoOn.getAsBoolean()) {
            return false;
          }
          shard.run(remaining.next(), step);
          return true;
        });
  }

  /** Repeats {@code step} until {@code done}. A step that returns false is tried again shortly. */
  private void inSlices(BooleanSupplier done, BooleanSupplier step) {
    tally.add(Count.BUSY, 1);
    new Runnable() {
      @Override
      public void run() {
        for (int i = 0; i < SLICE; i++) {
          if (shard.isClosed() || done.getAsBoolean()) {
            tally.add(Count.BUSY, -1);
            return;
          }
          if (!step.getAsBoolean()) {
            shard.loop().schedule(this, 1, TimeUnit.MILLISECONDS);
            return;
          }
        }
        // Scheduled rather than executed, so that the loop reads its sockets first.
        shard.loop().schedule(this, 1, TimeUnit.MICROSECONDS);
      }
    }.run();
  }

  private static void disconnect(Client client, Consumer<Link> how) {
    Link link = client.detach();
    if (link != null) {
      how.accept(link);
    }
  }

  private long sentLessReceived() {
    return tally.get(Count.SENT) - tally.get(Count.RECEIVED);
  }
}
