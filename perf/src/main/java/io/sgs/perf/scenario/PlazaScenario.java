package io.sgs.perf.scenario;

import io.sgs.perf.process.UsageException;
import io.sgs.perf.rooms.Plaza;

/** The scenario {@code rooms}, with as many players in a room as it takes. */
@Traits(
    name = "plaza",
    description = "one large room, in which each player sees 50 entities",
    timed = "ticks, from when each was due",
    clients = 1000,
    rate = 20,
    warmUpSeconds = 25,
    seconds = 10,
    flags = {"--beside", "--reloads"},
    presets = "--channel-size=" + PlazaScenario.MAX_SEATS,
    runsOnNodes = false,
    game = Plaza.Game.class,
    rules = RoomsScenario.RoomPacketRules.class)
final class PlazaScenario extends RoomsScenario {
  static final int MAX_SEATS = 10_000;

  @Override
  int roomSize(SizeOptions options) {
    return UsageException.within("--channel-size", options.channelSize, 1, MAX_SEATS);
  }
}
