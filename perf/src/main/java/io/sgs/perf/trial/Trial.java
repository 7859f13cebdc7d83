package io.sgs.perf.trial;

import com.google.common.util.concurrent.Uninterruptibles;
import io.sgs.perf.generator.Client;
import io.sgs.perf.generator.Count;
import io.sgs.perf.generator.EpochClock;
import io.sgs.perf.generator.Order;
import io.sgs.perf.generator.Shape;
import io.sgs.perf.generator.Tally;
import io.sgs.perf.process.LoadFailure;
import io.sgs.perf.server.Gauges;
import io.sgs.perf.server.ServerProcess;
import io.sgs.perf.server.SingleServer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A fresh {@link Rig} and the crowds that load it. One thread uses it, and time passes only inside
 * its methods, which keep polling meanwhile. Any of them throws {@link LoadFailure} once a client
 * has seen a fault or the server has gone.
 */
public final class Trial {
  private static final long SECOND_NANOS = 1_000_000_000;
  private static final long WAITING_POLL_NANOS = 20_000_000;

  /** How long to listen after the last answer, for a duplicate of it. */
  private static final Duration LINGER = Duration.ofMillis(100);

  private final Setup setup;
  private final Observer observer;
  private final Rig rig;
  private final Findings findings = new Findings();
  private final List<Crowd> crowds = new ArrayList<>();
  private final List<Window> windows = new ArrayList<>();
  private final long startNanos = EpochClock.nanos();

  private @Nullable Gauges gauges;
  private @Nullable Window second;
  private long polledNanos;
  private long nextSampleNanos;
  private String phase = "boot";

  private Trial(Setup setup, Observer observer) {
    this.setup = setup;
    this.observer = observer;
    this.rig = new Rig(setup);
  }

  /** Starts the server, plays the scenario, and clears everything away. */
  public static Outcome run(Setup setup, Observer observer, Consumer<Trial> scenario) {
    var trial = new Trial(setup, observer);
    try {
      trial.boot();
      scenario.accept(trial);
      trial.rig.complaints().forEach(trial.findings::note);
      trial.rig.finish();
      return trial.findings.outcome(null);
    } catch (LoadFailure | IllegalArgumentException | IllegalStateException e) {
      return trial.findings.outcome(Objects.requireNonNullElse(e.getMessage(), e.toString()));
    } finally {
      trial.rig.close(() -> trial.crowds.forEach(Crowd::close));
    }
  }

  private void boot() {
    if (rig.start(observer::logged, this::fill)) {
      poll();
    }
  }

  private void fill(SingleServer single) {
    phase("fill");
    ServerProcess filling = single.all().get(0);
    await(
        () -> filling.filled() >= setup.filling(),
        filling::filled,
        () -> "The world has stopped filling.");
    second = null;
    single.stopAndRestart();
    findings.aside("boot", single.all().get(0).bootTime().toNanos() / 1e6, Unit.MILLISECONDS);
  }

  public Findings findings() {
    return findings;
  }

  public Rig rig() {
    return rig;
  }

  /** As of the last poll; null if the harness did not start the server. */
  public @Nullable Gauges gauges() {
    return gauges;
  }

  /** Collects the server's whole heap, and reads what is live. Its pause is in no later window. */
  public @Nullable Gauges live() {
    Gauges live = rig.read(ServerProcess::readLive);
    if (live == null) {
      return null;
    }
    // The collector takes a moment to hand back the pages that it has freed.
    pass(LINGER);
    return live.withResident(Objects.requireNonNull(rig.read(ServerProcess::read)).resident());
  }

  /** Kills the server with SIGKILL, and returns once another serves its store on the same port. */
  public void killAndRestart() {
    second = null;
    rig.killAndRestart();
  }

  /** Has every crowd make its new connections to the nodes that run now. */
  public void aimAtNodes() {
    Order aim = Order.aimAt(rig.nodes().ports());
    crowds.forEach(crowd -> crowd.obey(aim));
  }

  /** Names what the coming samples show. */
  public void phase(String name) {
    phase = name;
  }

  /** The crowd that makes the load. None of it is logged in yet. */
  public Crowd crowd(Class<? extends Client> script, Shape shape) {
    return newCrowd(setup.fleet(), script, shape);
  }

  /** A few clients on a thread of their own, so that the main crowd cannot delay them. */
  public Crowd sideCrowd(Class<? extends Client> script, Shape shape) {
    return newCrowd(setup.fleet().on(List.of()), script, shape);
  }

  private Crowd newCrowd(Fleet fleet, Class<? extends Client> script, Shape shape) {

    var crowd = new Crowd();
    crowds.add(crowd);
    rig.aim(fleet, crowd, script, shape);
    poll();
    return crowd;
  }

  /** Grows a crowd to {@code clients}, and returns how many milliseconds that took. */
  public double logIn(Crowd crowd, Order.Kind how, int clients, Duration ramp) {
    long orderedNanos = EpochClock.nanos();
    long rampEndNanos = orderedNanos + ramp.toNanos();
    crowd.obey(new Order(how, clients, ramp.toNanos(), List.of()));
    await(
        () -> crowd.get(Count.READY) >= clients,
        () -> crowd.get(Count.READY) + Math.min(polledNanos, rampEndNanos),
        () -> "Only %d of %d clients have logged in.".formatted(crowd.get(Count.READY), clients));
    return (crowd.latest().lastReadyNanos() - orderedNanos) / 1e6;
  }

  /** Stops a crowd's load, and waits for all that the server owes it. */
  public void stop(Crowd crowd) {
    crowd.obey(Order.of(Order.Kind.STOP));
    settle(crowd);
    pass(LINGER);
    settle(crowd);
    if (crowd.get(Count.SETTLED) > crowd.get(Count.OWED)) {
      throw new LoadFailure("More messages came than were asked for: a duplicate.");
    }
  }

  /** Waits for all that the server owes a crowd. */
  public void settle(Crowd crowd) {
    await(
        () -> crowd.get(Count.BUSY) == 0 && crowd.get(Count.SETTLED) >= crowd.get(Count.OWED),
        () -> crowd.get(Count.SETTLED),
        () ->
            "%d of %d messages never came: lost."
                .formatted(
                    crowd.get(Count.OWED) - crowd.get(Count.SETTLED), crowd.get(Count.OWED)));
  }

  /** Waits until the server, if it is ours, holds exactly this many sessions. */
  public void awaitSessions(long count) {
    LongSupplier sessions = () -> gauges == null ? count : gauges.sessions();
    await(
        () -> sessions.getAsLong() == count,
        sessions,
        () ->
            "The server holds %d sessions for %d clients.".formatted(sessions.getAsLong(), count));
  }

  /** Waits for as long as {@code progress} keeps changing, and fails with {@code problem} after. */
  public void await(BooleanSupplier done, LongSupplier progress, Supplier<String> problem) {
    poll();
    long seen = progress.getAsLong();
    long seenNanos = polledNanos;
    while (!done.getAsBoolean()) {
      if (polledNanos - seenNanos > setup.patience().toNanos()) {
        throw new LoadFailure(
            "%s Nothing has changed for %s (--patience)."
                .formatted(
                    problem.get(), Unit.MILLISECONDS.format((double) setup.patience().toMillis())));
      }
      pollAt(polledNanos + WAITING_POLL_NANOS);
      long now = progress.getAsLong();
      if (now != seen) {
        seen = now;
        seenNanos = polledNanos;
      }
    }
  }

  /** Lets the load run, disturbing it only once a second. */
  public void pass(Duration time) {
    long endNanos = EpochClock.nanos() + time.toNanos();
    do {
      pollAt(endNanos);
    } while (polledNanos < endNanos);
  }

  /** Prolongs a window that has timed nothing yet, because a hiccup can outlast a short one. */
  public void awaitAnswer(Window open, Duration limit) {
    long endNanos = polledNanos + limit.toNanos();
    while (open.isUnanswered() && polledNanos < endNanos) {
      pollAt(Math.min(endNanos, polledNanos + WAITING_POLL_NANOS));
    }
  }

  /** As {@link #awaitAnswer(Window, Duration)}, for at most {@code --patience}. */
  public void awaitAnswer(Window open) {
    awaitAnswer(open, setup.patience());
  }

  /** Returns what a crowd and the server did during {@code action}. */
  public Window watch(Crowd crowd, Consumer<Window> action) {
    poll();
    var window = new Window(crowd::latest, polledNanos, gauges);
    windows.add(window);
    try {
      action.accept(window);
      return window;
    } finally {
      windows.remove(window);
    }
  }

  /** Keeps what is answered during {@code action} out of the timings of the open windows. */
  public void untimed(Runnable action) {
    List<Window> open = List.copyOf(windows);
    windows.clear();
    action.run();
    windows.addAll(open);
  }

  private void pollAt(long nanos) {
    Uninterruptibles.sleepUninterruptibly(
        Math.min(nanos, nextSampleNanos) - EpochClock.nanos(), TimeUnit.NANOSECONDS);
    poll();
  }

  private void poll() {
    try {
      crowds.forEach(Crowd::poll);
      polledNanos = EpochClock.nanos();
      gauges = rig.read(ServerProcess::read);
      windows.forEach(window -> window.extend(polledNanos, gauges));
      sample();
      checkFaults();
    } catch (LoadFailure symptom) {
      // Clients often notice first that the server has died, but its last words say more.
      for (ServerProcess server : rig.servers()) {
        if (server.process().isExiting()) {
          server.read();
        }
      }
      throw symptom;
    }
  }

  private void sample() {
    if (second != null) {
      second.extend(polledNanos, gauges);
      if (polledNanos < nextSampleNanos) {
        return;
      }
      var sample = new Sample((polledNanos - startNanos) / 1e9, phase, second);
      findings.sampled(sample);
      observer.sampled(sample);
    }
    second = new Window(this::everyone, polledNanos, gauges);
    nextSampleNanos = polledNanos + SECOND_NANOS;
  }

  private Tally everyone() {
    var all = new Tally();
    crowds.forEach(crowd -> all.merge(crowd.latest()));
    return all;
  }

  private void checkFaults() {
    Tally all = everyone();
    long faults = all.get(Count.FAULTS);
    if (faults > 0) {
      throw new LoadFailure(
          "Clients saw %d %s:\n    %s"
              .formatted(
                  faults, faults == 1 ? "fault" : "faults", String.join("\n    ", all.faults())));
    }
  }
}
