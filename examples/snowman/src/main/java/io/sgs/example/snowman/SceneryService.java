package io.sgs.example.snowman;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.sgs.kernel.ComponentRegistry;
import io.sgs.service.Service;
import io.sgs.service.TransactionProxy;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;

/**
 * Holds the map in memory. It never changes, so it has no place in the store: every match reads
 * this one copy, with nothing to load and nothing to conflict on. Game code asks {@link Scenery}.
 */
public final class SceneryService implements Service {
  static final String MAP_NAME = "default_map";

  private final String map;
  private final List<Obstacle> obstacles;

  public SceneryService(Properties props, ComponentRegistry components, TransactionProxy proxy)
      throws IOException {
    try (var file = SceneryService.class.getResourceAsStream(MAP_NAME + ".txt")) {
      map = new String(requireNonNull(file).readAllBytes(), UTF_8).replaceAll("#.*", "").strip();
    }
    obstacles = map.lines().filter(line -> !line.isBlank()).map(SceneryService::parse).toList();
  }

  String map() {
    return map;
  }

  /** How far one sees from a point towards another, and beyond it, at that height. */
  double view(Point from, Point to, double height) {
    double length = from.distanceTo(to);
    double nearest = Double.POSITIVE_INFINITY;
    for (Obstacle obstacle : obstacles) {
      if (length > 0 && obstacle.height() > height) {
        double hit =
            obstacle.hitBy(from, (to.x() - from.x()) / length, (to.y() - from.y()) / length);
        nearest = Math.min(nearest, hit);
      }
    }
    return nearest;
  }

  private static Obstacle parse(String line) {
    double[] n =
        Arrays.stream(line.strip().split("\\s+"))
            .skip(1)
            .mapToDouble(Double::parseDouble)
            .toArray();
    return switch (n.length) {
      case 4 -> new Obstacle.Circle(n[0], n[1], n[2], n[3]);
      case 5 -> new Obstacle.Box(n[0], n[1], n[2], n[3], n[4]);
      default ->
          throw new IllegalArgumentException(
              "The map has the line '" + line + "'. Give a circle 4 numbers, and a box 5.");
    };
  }

  @Override
  public String getName() {
    return "Scenery";
  }

  @Override
  public void ready() {}

  @Override
  public void shutdown() {}
}
