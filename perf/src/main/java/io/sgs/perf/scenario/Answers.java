package io.sgs.perf.scenario;

import io.sgs.perf.generator.Count;
import io.sgs.perf.server.RoomGauges;
import io.sgs.perf.trial.Answer;
import io.sgs.perf.trial.Unit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts the result of a {@link Search} into words. */
final class Answers {
  private Answers() {}

  /** {@code held} is the last of the {@code steps} that held, or null if none did. */
  static Answer of(
      Load load, boolean silent, List<Step> steps, @Nullable Step held, Bottleneck bottleneck) {
    Limit limit = bottleneck.limit();
    String headline =
        held == null
            ? "The server did not hold the first step. Give --from a smaller number of clients."
            : "The server holds %s%s %s."
                .formatted(
                    limit.isOfTheHarness() ? "at least " : "",
                    Unit.COUNT.format(held.clients()),
                    load.shape().bot() != null ? "bots" : silent ? "silent clients" : "clients");
    Step shown = held != null || steps.isEmpty() ? held : steps.get(0);
    return new Answer(
        headline,
        whatClientsDid(load, silent, shown),
        (limit.explanation + " " + bottleneck.evidence()).strip(),
        limit.advice,
        steps.stream().map(Step::mainFigures).toList());
  }

  private static String whatClientsDid(Load load, boolean silent, @Nullable Step step) {
    RoomGauges rooms = step == null ? RoomGauges.NONE : step.rooms();
    if (silent && load.foreignGame()) {
      return "The clients only logged in. They sent no request and played in no room, so the server"
          + " will hold fewer real players."
          + (rooms.seats() == 0
              ? ""
              : " The game seated them (%s), but they got no state and sent no input."
                  .formatted(seats(rooms)))
          + " To make them play, add --bot CLASS --classpath FOLDER. A project from 'sgs new' has"
          + " a bot, and docs/reference/harness.md shows how to write one.";
    } else if (silent) {
      return "The clients only logged in, to a built-in game. To load your own, add --app FILE.";
    } else if (load.shape().bot() != null) {
      return "Each client ran %s.%s"
          .formatted(load.shape().bot(), step == null ? "" : whatBotsDid(step));
    }
    return "The clients played the scenario's built-in script.";
  }

  private static String whatBotsDid(Step step) {
    String requests =
        step.window().growth(Count.OPERATIONS) == 0
            ? " The bots made no request during the step, so no latency was measured."
            : " The bots made %s requests a second in all."
                .formatted(Unit.MEAN.format(step.window().rate(Count.OPERATIONS)));
    if (step.rooms().seats() == 0) {
      return requests;
    }
    return requests
        + (step.window().latest(Count.ROOM_BYTES) > 0
                ? " They played in rooms (%s)."
                : " The game seated them (%s), but they did not play there, so the server will hold"
                    + " fewer real players. Have the bot call roomClient().setInput(...).")
            .formatted(seats(step.rooms()));
  }

  private static String seats(RoomGauges rooms) {
    return "%s seats in %s"
        .formatted(
            Unit.COUNT.format(rooms.seats()),
            rooms.rooms() == 1 ? "one room" : Unit.COUNT.format(rooms.rooms()) + " rooms");
  }
}
