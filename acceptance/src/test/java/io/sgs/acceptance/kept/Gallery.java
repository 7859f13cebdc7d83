package io.sgs.acceptance.kept;

import io.sgs.app.ClientSession;
import io.sgs.records.Api;
import io.sgs.records.Events;
import io.sgs.records.MapKind;
import io.sgs.records.RecordGame;
import io.sgs.records.Request;
import java.io.Serializable;
import java.util.List;

/** The museum's wing in the record layer, which {@link #GUEST} visits. */
final class Gallery extends RecordGame {
  static final String GUEST = "cat";
  static final MapKind<Painting> ROOMS = MapKind.of("room", Painting.class);

  /** More than one slice of a snapshot, so that the guest's is half sent. */
  static final int IN_VAULT = 130;

  record Painting(String title, List<Integer> years) implements Serializable {}

  /** Is answered with the rooms that the caller sees. */
  record Hang(String title) implements Request<List<String>> {}

  record Unveiled(String title) {}

  static void stock() {
    ROOMS.map("east").put("door", new Painting("Dawn", List.of(1872)));
    for (int number = 0; number < IN_VAULT; number++) {
      ROOMS.map("vault").put("%03d".formatted(number), new Painting("Study", List.of(number)));
    }
  }

  @Override
  protected void declare(Api api) {
    api.answer(Hang.class, Gallery::hang);
  }

  private static List<String> hang(ClientSession session, Hang request) {
    ROOMS.map("east").put("wall", new Painting(request.title, List.of()));
    Events.send(Events.channel("news"), new Unveiled(request.title));
    return ROOMS.subscriptions(session);
  }

  @Override
  protected void joined(ClientSession session) {
    ROOMS.switchTo(session, "east", "vault");
    Events.channel("news").join(session);
  }

  @Override
  protected void dropped(ClientSession session) {
    Curator.dropped.release();
  }

  @Override
  protected void left(String player) {
    Museum.announce(player + " left the gallery");
  }
}
