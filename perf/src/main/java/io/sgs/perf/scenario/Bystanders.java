package io.sgs.perf.scenario;

import io.sgs.perf.generator.Client;
import io.sgs.perf.generator.Order;
import io.sgs.perf.generator.Shape;
import io.sgs.perf.generator.Shard;
import io.sgs.perf.script.RawClient;
import io.sgs.perf.trial.Crowd;
import io.sgs.perf.trial.Trial;
import java.time.Duration;

/** A few players who have no part in the load, and time what it does to them. */
final class Bystanders {
  static final int COUNT = 10;

  private Bystanders() {}

  /** They echo, 200 times a second in all. In a game that may not echo, they come and go. */
  static Crowd start(Trial trial, Load load) {
    return load.foreignGame()
        ? start(trial, ChurnScenario.NewGuest.class, load.shape().paced(COUNT, 2))
        : start(trial, Bystander.class, load.shape().paced(COUNT, 20));
  }

  static Crowd start(Trial trial, Class<? extends Client> script, Shape shape) {
    Crowd crowd = trial.sideCrowd(script, shape);
    trial.logIn(crowd, Order.Kind.GROW, COUNT, Duration.ZERO);
    crowd.start();
    return crowd;
  }

  /** Echoes, under a name apart from the main crowd's. */
  static final class Bystander extends RawClient {
    Bystander(Shard shard, int number) {
      super(shard, number);
    }

    @Override
    protected String name() {
      return "bystander-" + number();
    }
  }
}
