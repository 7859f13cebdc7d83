package {{package}};

import io.sgs.app.ClientSession;
import io.sgs.records.MapKind;
import io.sgs.records.MirroredMap;
import io.sgs.records.Refusal;
import io.sgs.records.Request;
import java.io.Serializable;

/** A meadow, and a cave to its east. Players see only the zone that they are in. */
final class Zones {
  static final String MEADOW = "meadow";
  static final String CAVE = "cave";
  static final int WIDTH = 7;
  static final int HEIGHT = 5;

  record Walker(int x, int y) implements Serializable {}

  /** A map for each zone, from a player's name to where they stand. */
  static final MapKind<Walker> ZONES = MapKind.of("zone", Walker.class);

  record Walk(int dx, int dy) implements Request<Void> {
    Walk {
      if (Math.abs((long) dx) + Math.abs((long) dy) != 1) {
        throw new Refusal("too_far", "Walk one step at a time.");
      }
    }
  }

  static void arrive(ClientSession session) {
    enter(session, MEADOW, new Walker(WIDTH / 2, HEIGHT / 2));
  }

  static void walk(ClientSession session, Walk step) {
    MirroredMap<Walker> zone = ZONES.map(zoneOf(session));
    Walker from = zone.get(session.getName());
    int x = from.x() + step.dx();
    int y = from.y() + step.dy();
    if (x >= 0 && x < WIDTH && y >= 0 && y < HEIGHT) {
      zone.put(session.getName(), new Walker(x, y));
    } else if (x == (zone.id().equals(MEADOW) ? WIDTH : -1)) {
      zone.remove(session.getName());
      enter(session, x < 0 ? MEADOW : CAVE, new Walker(Math.floorMod(x, WIDTH), y));
    } else {
      throw new Refusal("blocked", "You cannot go that way.");
    }
  }

  static void depart(String player) {
    ZONES.map(MEADOW).remove(player);
    ZONES.map(CAVE).remove(player);
  }

  static String zoneOf(ClientSession session) {
    return ZONES.subscriptions(session).get(0);
  }

  private static void enter(ClientSession session, String zone, Walker walker) {
    ZONES.map(zone).put(session.getName(), walker);
    ZONES.switchTo(session, zone);
  }
}
