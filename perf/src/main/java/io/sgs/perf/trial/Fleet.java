package io.sgs.perf.trial;

import io.sgs.perf.drone.DroneAddress;
import io.sgs.perf.drone.RemoteGenerator;
import io.sgs.perf.generator.Client;
import io.sgs.perf.generator.Endpoint;
import io.sgs.perf.generator.LocalGenerator;
import io.sgs.perf.generator.Plan;
import io.sgs.perf.generator.Shape;
import io.sgs.perf.script.Scripts;
import java.net.InetAddress;
import java.util.List;

/**
 * Where clients run: on the drones if there are any, and otherwise in this process.
 *
 * @param bots where this process finds the user's bot
 */
public record Fleet(
    int threads, List<InetAddress> sources, ClassLoader bots, List<DroneAddress> drones) {
  Fleet on(List<DroneAddress> otherDrones) {
    return new Fleet(1, sources, bots, otherDrones);
  }

  void fill(Crowd crowd, Class<? extends Client> script, Shape shape, Endpoint endpoint) {
    if (drones.isEmpty()) {
      var plan = new Plan(script.getName(), shape, endpoint, 0, 1, 0);
      crowd.add(LocalGenerator.overSockets(plan, Scripts.of(plan, bots), threads, sources));
    }
    for (int i = 0; i < drones.size(); i++) {
      var plan = new Plan(script.getName(), shape, endpoint, i, drones.size(), 0);
      crowd.add(new RemoteGenerator(drones.get(i), plan));
    }
  }
}
