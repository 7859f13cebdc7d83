import io.sgs.app.AppContext;
import io.sgs.app.ClientSession;
import io.sgs.app.Task;
import io.sgs.records.Api;
import io.sgs.records.MapKind;
import io.sgs.records.RecordGame;
import io.sgs.records.Refusal;
import io.sgs.records.Request;
import io.sgs.rooms.Entities;
import io.sgs.rooms.Entity;
import io.sgs.rooms.Range;
import io.sgs.rooms.Room;
import io.sgs.rooms.Rooms;
import io.sgs.rooms.Seat;
import io.sgs.rooms.Sends;
import io.sgs.rooms.Synced;
import io.sgs.rooms.Tick;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A game with one of everything that the playground shows. Its second build has the NEXT lines. */
public final class Fair extends RecordGame {
  private static final MapKind<Plot> PLOTS = MapKind.of("plots", Plot.class);

  record Plot(String crop, boolean ripe) implements Serializable {}

  record Plant(String crop) implements Request<Void> {}

  /** The game does not declare this event, as it need not. */
  record Planted(String player) {}

  enum Size {
    SMALL,
    LARGE
  }

  /** The first case contains the union, so a form that chose it by itself would never end. */
  sealed interface Prize {}

  record Pair(Prize left, Prize right) implements Prize {}

  record Coins(int count) implements Prize {}

  record Nothing() implements Prize {}

  record Note(String text, @Nullable Note reply) {}

  record Order(
      // NEXT int tip,
      Size size,
      boolean wrapped,
      List<Double> weights,
      Map<String, Integer> counts,
      Prize prize,
      Note note)
      implements Request<Order> {}

  @Override
  protected void declare(Api api) {
    int version = 2;
    // NEXT version++;
    api.version(version, version);
    api.mirror(PLOTS);
    api.answer(Order.class, (session, order) -> order);
    api.handle(Plant.class, Fair::plant);
  }

  private static void plant(ClientSession session, Plant plant) {
    String player = session.getName();
    if (PLOTS.map("field").get(player) != null) {
      throw new Refusal("planted", "The plot of " + player + " is full.");
    }
    PLOTS.map("field").put(player, new Plot(plant.crop(), false));
    PLOTS.map("field").send(new Planted(player));
    AppContext.getTaskManager()
        .scheduleTask(new Ripen(player, plant.crop()), Duration.ofDays(1).toMillis());
  }

  record Ripen(String player, String crop) implements Task, Serializable {
    @Override
    public void run() {
      PLOTS.map("field").put(player, new Plot(crop, true));
    }
  }

  @Override
  protected void joined(ClientSession session) {
    PLOTS.map("field").subscribe(session);
    Rooms.named("green", Green::new).seat(session.getName());
  }

  @Override
  protected void left(String player) {
    Rooms.unseat(player);
  }

  record Step(@Range(min = -1, max = 1) float dx, boolean wave) {}

  record Waved(String name) {}

  static final class Walker extends Entity {
    @Synced(step = 0.01)
    float x;

    @Synced(step = 0.01)
    float y;

    @Synced String name = "";
    // NEXT @Synced boolean muddy;
  }

  @Sends(Waved.class)
  static final class Green extends Room<Step> {
    private final Entities<Walker> walkers = entities(Walker.class);
    @Synced int visitors;

    @Override
    protected void joined(Seat seat) {
      Walker walker = walkers.add(new Walker(), seat);
      walker.name = seat.player();
      walker.y = ++visitors;
    }

    @Override
    protected void tick(Tick tick) {
      for (Walker walker : walkers) {
        Step step = inputOf(walker.owner());
        if (step != null) {
          walker.x = Math.min(5, walker.x + step.dx());
          if (step.wave()) {
            send(new Waved(walker.name));
          }
        }
      }
    }
  }
}
