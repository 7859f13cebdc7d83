package io.sgs.perf.scenario;

import io.sgs.perf.generator.Count;
import io.sgs.perf.generator.Order;
import io.sgs.perf.generator.Shape;
import io.sgs.perf.generator.Timing;
import io.sgs.perf.script.Scripts;
import io.sgs.perf.server.Gauges;
import io.sgs.perf.server.ServerProcess;
import io.sgs.perf.trial.Crowd;
import io.sgs.perf.trial.Figure;
import io.sgs.perf.trial.Findings;
import io.sgs.perf.trial.Trial;
import io.sgs.perf.trial.Unit;
import io.sgs.perf.trial.Window;
import java.time.Duration;

/** A fixed number of rooms, by themselves or beside work in the durable world. */
final class RoomPlay {
  private RoomPlay() {}

  static void play(Trial trial, Load load) {
    if (load.beside() == Beside.NOTHING) {
      measure(trial, load, new Steady(trial, load));
      return;
    }
    boolean stalls = load.beside() == Beside.STALL;
    boolean findsPeak = !stalls && Double.isNaN(load.besideRate());
    double peak = findsPeak ? peakRate(trial, load) : Double.NaN;
    double rate = findsPeak ? Math.max(1, peak / 2 / load.besideClients()) : load.besideRate();
    Shape paced =
        stalls
            ? load.shape().paced(Bystanders.COUNT, 20)
            : load.shape().paced(load.besideClients(), rate);
    Crowd customers = startCustomers(trial, load, paced);
    if (!stalls && !findsPeak) {
      trial.pass(load.warmUp()); // A cold server would fall behind, and seat no players.
    }
    var steady = new Steady(trial, load);
    if (stalls) {
      trial.rig().servers().forEach(ServerProcess::holdSyncs);
    }
    Window calm = trial.watch(customers, unused -> steady.passCalm());
    Window requests =
        trial.watch(
            customers,
            window -> {
              measure(trial, load, steady);
              window.stopCounting();
              trial.stop(customers);
            });
    Findings findings = trial.findings();
    String work = load.beside() == Beside.UPDATE ? "update" : "transfer";
    findings.add(work + "s at their peak", peak, Unit.PER_SECOND);
    findings.add(work + "s", requests.rate(Count.OPERATIONS), Unit.PER_SECOND);
    findings.add("slowest " + work, requests.millis(Timing.LATENCY, 100), Unit.MILLISECONDS);
    findings.add(
        "slowest " + work + " in the calm", calm.millis(Timing.LATENCY, 100), Unit.MILLISECONDS);
  }

  private static double peakRate(Trial trial, Load load) {
    trial.phase("peak");
    Crowd customers = startCustomers(trial, load, load.shape().paced(load.besideClients(), 0));
    trial.pass(load.warmUp());
    Window window = trial.watch(customers, unused -> trial.pass(load.duration()));
    trial.stop(customers);
    // The paced customers log in under the same names.
    customers.obey(Order.of(Order.Kind.DROP));
    trial.awaitSessions(0);
    return window.rate(Count.OPERATIONS);
  }

  private static Crowd startCustomers(Trial trial, Load load, Shape shape) {
    Scripts script = load.beside() == Beside.UPDATE ? Scripts.UPDATE : Scripts.TRANSFER;
    Crowd customers = trial.sideCrowd(script, shape);
    trial.logIn(customers, Order.Kind.GROW, shape.clients(), Duration.ZERO);
    customers.start();
    return customers;
  }

  private static void measure(Trial trial, Load load, Steady steady) {
    addFigures(trial.findings(), steady.measure(), load.clients(), load.shape().channelSize());
  }

  static void addFigures(Findings findings, Window window, int players, int roomSize) {
    double rooms = Math.ceil((double) players / roomSize);
    // A server whose timer drifts runs fewer ticks than the time would allow.
    double skipped = (double) window.growth(Count.SKIPPED_TICKS);
    double ticks = (window.growth(Count.OPERATIONS) - skipped) / players;
    double movements = (double) window.growth(Count.MOVEMENTS);
    double microsPerTick = window.gaugeGrowth(Gauges::cpuNanos) / 1e3 / ticks;
    findings.add("server CPU per room and tick", microsPerTick / rooms, Unit.MICROSECONDS);
    findings.add("server CPU per player and tick", microsPerTick / players, Unit.MICROSECONDS);
    findings.add(Figure.TICK_BYTES, window.growth(Count.ROOM_BYTES) / ticks / players, Unit.BYTES);
    findings.add(
        "moved entities in view", movements / window.growth(Count.SAMPLED_STATES), Unit.MEAN);
    findings.add(
        "bytes per moved entity", window.growth(Count.MOVEMENT_BYTES) / movements, Unit.MEAN);
    findings.add("skipped ticks", 100 * skipped / window.growth(Count.OPERATIONS), Unit.PERCENT);
  }
}
