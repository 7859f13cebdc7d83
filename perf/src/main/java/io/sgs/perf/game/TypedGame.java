package io.sgs.perf.game;

import io.sgs.records.Api;
import io.sgs.records.MapKind;
import io.sgs.records.MirroredMap;
import io.sgs.records.RecordGame;
import io.sgs.records.Request;
import java.io.Serializable;
import java.util.Properties;

/** Echoes a record, and keeps one large mirrored map for the benchmarks. */
public final class TypedGame extends RecordGame {
  public record Echo(String text) implements Request<Echo> {}

  public record Unit(int x, int y, String name) implements Serializable {}

  public record Watch(boolean on) implements Request<Void> {}

  public record Move(int unit, int x) implements Request<Void> {}

  public static final MirroredMap<Unit> FIELD = MapKind.of("field", Unit.class).map("all");

  private static final long serialVersionUID = 1;

  @Override
  protected void declare(Api api) {
    api.answer(Echo.class, (session, echo) -> echo);
    api.handle(Move.class, (session, move) -> place(move.unit(), move.x()));
    api.handle(
        Watch.class,
        (session, watch) -> {
          if (watch.on()) {
            FIELD.subscribe(session);
          } else {
            FIELD.unsubscribe(session);
          }
        });
  }

  @Override
  public void initialize(Properties properties) {
    WorldFiller.start(properties);
  }

  public static void place(int unit, int x) {
    FIELD.put("unit-" + unit, new Unit(x, unit, "a unit"));
  }
}
