package io.sgs.perf.game;

import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import io.sgs.leaderboards.Leaderboard;
import io.sgs.leaderboards.Season;
import io.sgs.leaderboards.Standing;
import java.nio.ByteBuffer;
import java.util.Properties;

/** Each request adds to its player's score on one leaderboard, which has a player per account. */
public final class SubmitGame extends LoadGame {
  /** Followed by the points to add. Any other request is a {@link TransferGame#BALANCES}. */
  public static final byte SUBMIT = 1;

  /** How far apart the best and the worst score can be. */
  public static final int SPREAD = 1_000_000;

  private static final long serialVersionUID = 1;
  private static final Leaderboard BOARD = Leaderboard.of("load", Leaderboard.Scoring.SUM);

  /** The audit takes a negative score for a fault, and a server may be loaded many times. */
  private static final long LEAST_SCORE = 1L << 40;

  /** Where a player starts, from 0 up to {@link #SPREAD}. */
  public static int firstPoints(int number) {
    return (int) (number * 618_033L % SPREAD);
  }

  @Override
  public void initialize(Properties properties) {
    WorldFiller.start(properties, true);
    int players = TransferGame.accounts(properties);
    for (int number = TransferGame.openedLater(players); number < players; number++) {
      enter(number);
    }
  }

  static void enter(int number) {
    BOARD.submit("player-" + number, LEAST_SCORE + firstPoints(number));
  }

  @Override
  public ClientSessionListener loggedIn(ClientSession session) {
    return new Competitor(session);
  }

  private static final class Competitor extends Visitor {
    private static final long serialVersionUID = 1;

    Competitor(ClientSession session) {
      super(session);
    }

    @Override
    public void receivedMessage(ByteBuffer message) {
      ClientSession session = session();
      if (message.get() == SUBMIT) {
        BOARD.submit(session.getName(), message.getInt());
        session.send(message);
      } else {
        session.send(scores(message.getInt(), Math.min(message.getInt(), 1000)));
      }
    }

    /** Gives -1 for a player who is not found at their own rank, or is above a better one. */
    private static ByteBuffer scores(int first, int count) {
      Season season = BOARD.current();
      ByteBuffer reply = ByteBuffer.allocate(count * Long.BYTES);
      for (int number = first; number < first + count; number++) {
        Standing own = season.entryOf("player-" + number);
        reply.putLong(own != null && isInOrder(season, own) ? own.score() : -1);
      }
      return reply.flip();
    }

    private static boolean isInOrder(Season season, Standing own) {
      var pair = season.range(own.rank(), 2);
      return pair.indexOf(own) == 0 && pair.get(pair.size() - 1).score() <= own.score();
    }
  }
}
