package io.sgs.example.skirmish;

import static io.sgs.example.skirmish.Lineup.LINEUPS;
import static java.util.Objects.requireNonNull;

import io.sgs.accounts.Account;
import io.sgs.accounts.Accounts;
import io.sgs.app.AppContext;
import io.sgs.app.ClientSession;
import io.sgs.app.Task;
import io.sgs.records.Refusal;
import io.sgs.records.Request;
import io.sgs.rooms.RoomHandle;
import io.sgs.rooms.Rooms;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives and takes the seats of matches. A match closes early if its last player leaves. */
final class Matches {
  /** Asks to watch the match of the player with this display name, or with null, the newest. */
  record Watch(@Nullable String name) implements Request<Void> {}

  /** Gives up a player's or a spectator's seat. */
  record LeaveMatch() implements Request<Void> {}

  /** Stops offering the seats of a match, because it is too near its end. */
  record LastCall(long match) implements Task, Serializable {
    @Override
    public void run() {
      Lineup lineup = LINEUPS.get(match);
      if (lineup != null) {
        LINEUPS.put(lineup.closedToNewcomers());
      }
      Doubles.QUEUE.withdrawSeats(Long.toString(match));
    }
  }

  private Matches() {}

  /** If the server is full this throws, and the queue keeps the players waiting. */
  static void open(List<List<String>> teams, boolean ranked) {
    int seconds = Setting.MATCH_SECONDS.value();
    RoomHandle room = Rooms.open(new Arena(seconds));
    room.setListener(new MatchListener());
    LINEUPS.put(new Lineup(room.id(), ranked, ranked, Map.of()));
    for (int team = 0; team < teams.size(); team++) {
      fill(room.id(), team, teams.get(team));
    }
    offerEmptySeats(room);
    long threeQuartersMillis = seconds * 750L;
    AppContext.getTaskManager().scheduleTask(new LastCall(room.id()), threeQuartersMillis);
  }

  static void fill(long match, int team, List<String> players) {
    RoomHandle room = requireNonNull(Rooms.withId(match));
    for (String player : players) {
      String name = Accounts.get().displayName(player);
      room.seat(player, new Arena.Entrant(name, Arena.ORANGE + team));
      LINEUPS.put(requireNonNull(LINEUPS.get(match)).with(player, team));
    }
  }

  private static void offerEmptySeats(RoomHandle room) {
    Lineup lineup = LINEUPS.get(room.id());
    if (lineup == null || !lineup.joinable()) {
      return;
    }
    String name = Long.toString(room.id());
    List<String> players = room.players();
    var skill = new Doubles.Skill(Profile.averageRating(players));
    for (int team : List.of(0, 1)) {
      int taken = (int) players.stream().filter(player -> lineup.isOn(player, team)).count();
      Doubles.QUEUE.offerSeats(name, team, Doubles.TEAM_SIZE - taken, skill);
    }
  }

  static boolean isPlaying(String player) {
    RoomHandle room = Rooms.roomOf(player);
    return room != null && room.isOpen() && room.players().contains(player);
  }

  static void watch(ClientSession session, Watch watch) {
    // Leaving comes first, because it may close the very match that was asked for.
    leave(session.getName());
    RoomHandle room = watch.name() == null ? newest() : roomOf(watch.name());
    if (room == null || !room.isOpen()) {
      throw new Refusal("no_match", "There is no match to watch.");
    }
    room.spectate(session.getName());
  }

  private static @Nullable RoomHandle newest() {
    Lineup lineup = LINEUPS.by("match").descending().first();
    return lineup == null ? null : Rooms.withId(lineup.match());
  }

  private static @Nullable RoomHandle roomOf(String displayName) {
    Account account = Accounts.get().findByDisplayName(displayName);
    return account == null ? null : Rooms.roomOf(account.id());
  }

  static void leave(String player) {
    RoomHandle room = Rooms.roomOf(player);
    if (room == null || !room.isOpen()) {
      return;
    }
    boolean played = isPlaying(player);
    room.unseat(player);
    if (room.players().isEmpty()) {
      new LastCall(room.id()).run();
      room.close();
    } else if (played) {
      offerEmptySeats(room);
    }
  }
}
