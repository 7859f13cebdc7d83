package io.sgs.perf.scenario;

import io.sgs.app.AppListener;
import io.sgs.perf.baseline.Rules;
import io.sgs.perf.game.EchoGame;
import io.sgs.perf.game.TransferGame;
import io.sgs.perf.generator.Client;
import io.sgs.perf.script.RawClient;
import io.sgs.perf.server.Colyseus;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The fixed facts of a {@link Scenario}. The defaults are those of an echo as fast as possible, on
 * any server. The game, client and rules are named by class, as each may run in another process.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Traits {
  String name();

  String description();

  /** What its p50, p99 and max are the times of. */
  String timed() default "replies";

  int clients() default 200;

  /** A rate of 0 is a closed loop, or silence. */
  double rate() default 0;

  int warmUpSeconds() default 12;

  /** With the warm-up, a run should finish within a minute. */
  int seconds() default 8;

  /** The special options that it takes. An option is special if any scenario lists it here. */
  String[] flags() default {};

  /** Options that count as given before the user's own, which replace them. */
  String[] presets() default {};

  /** A search adds its clients in groups of this size. */
  int fewestClients() default 1;

  int maxAccounts() default TransferGame.MAX_OPENED_AT_ONCE;

  int maxRate() default 1_000_000;

  /** The latency at which a search ends, unless the user gives another. */
  int p99Millis() default 100;

  /** False if it counts one process's limits or sockets, restarts it, or needs its rooms. */
  boolean runsOnNodes() default true;

  /** Whether a client publishes through the routes for a back end, where there is a web port. */
  boolean usesBackEnd() default false;

  /** Whether all its clients connect at the same moment, and must fit the server's accept queue. */
  boolean logsInAtOnce() default false;

  /** Whether no other kind of server can play it. */
  boolean needsSgs() default false;

  Class<? extends AppListener> game() default EchoGame.class;

  /** What the main crowd does, when it is not the user's bots. */
  Class<? extends Client> client() default RawClient.class;

  /** Its game on the baselines {@code netty} and {@code threads}. */
  Class<? extends Rules> rules() default EchoScenario.EchoRules.class;

  Colyseus.Game colyseusGame() default Colyseus.Game.NONE;
}
