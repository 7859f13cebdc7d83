package io.sgs.perf.scenario;

import io.sgs.app.AppListener;
import io.sgs.perf.process.UsageException;
import io.sgs.perf.rooms.Plaza;
import io.sgs.perf.server.Colyseus;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The scenario {@code rooms}, with as many players in a room as it takes. */
final class PlazaScenario extends RoomsScenario {
  private static final int MAX_SEATS = 10_000;

  @Override
  public About about() {
    return new About(
        "plaza",
        "one large room, in which each player sees 50 entities",
        "ticks, from when each was due",
        new Defaults(1000, 20, 25, 10));
  }

  @Override
  public Set<String> flags() {
    return Set.of("--beside", "--reloads");
  }

  @Override
  public List<String> presets() {
    return List.of("--channel-size=" + MAX_SEATS);
  }

  @Override
  public Class<? extends AppListener> game(Load load) {
    return Plaza.Game.class;
  }

  @Override
  public Colyseus.@Nullable Game colyseusGame() {
    return null;
  }

  @Override
  int roomSize(SizeOptions options) {
    return UsageException.within("--channel-size", options.channelSize, 1, MAX_SEATS);
  }
}
