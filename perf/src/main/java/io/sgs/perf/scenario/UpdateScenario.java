package io.sgs.perf.scenario;

import io.netty.buffer.ByteBuf;
import io.sgs.app.AppListener;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import io.sgs.leaderboards.Leaderboard;
import io.sgs.leaderboards.Season;
import io.sgs.leaderboards.Standing;
import io.sgs.perf.game.LoadGame;
import io.sgs.perf.game.TransferGame;
import io.sgs.perf.game.UpdateGame;
import io.sgs.perf.game.Visitor;
import io.sgs.perf.game.WorldFiller;
import io.sgs.perf.generator.Client;
import io.sgs.perf.generator.Count;
import io.sgs.perf.generator.Shard;
import io.sgs.perf.process.UsageException;
import io.sgs.perf.script.Payment;
import io.sgs.perf.script.RawClient;
import io.sgs.perf.script.Stamp;
import io.sgs.perf.trial.Trial;
import java.nio.ByteBuffer;
import java.util.Properties;

/** Each request changes its player's own stored object, or submits to one leaderboard. */
@Traits(
    name = "update",
    description = "requests as fast as possible, each changing a stored player",
    flags = {"--submit", "--reloads"},
    maxAccounts = 10_000_000)
final class UpdateScenario implements Scenario {
  @Override
  public void configure(SizeOptions options, ServerChoice server) {
    UsageException.unless(
        !options.submit || options.clients(this) <= options.accounts,
        "With --submit each client is on the board, so --accounts must be at least --clients.");
  }

  @Override
  public Class<? extends AppListener> game(Load load) {
    return load.options().submit ? SubmitGame.class : UpdateGame.class;
  }

  /** A baseline stores nothing, so it plays an echo. */
  @Override
  public Scenario onBaseline() {
    return new EchoScenario();
  }

  @Override
  public Class<? extends Client> client(Load load) {
    return load.options().submit ? SubmitClient.class : UpdateClient.class;
  }

  @Override
  public void play(Trial trial, Load load) {
    if (load.options().submit) {
      Audit.play(trial, load, "scores and ranks");
    } else {
      new Steady(trial, load).measure();
    }
  }

  /** Expects its stored hero's experience to rise by exactly one with each request. */
  static final class UpdateClient extends RawClient {
    private long experience;

    UpdateClient(Shard shard, int number) {
      super(shard, number, 0, Long.BYTES);
    }

    @Override
    protected void checkResult(ByteBuf in, int at, int sequence) {
      long reported = in.getLong(at);
      // The hero may be left from an earlier run against the same server.
      if (sequence > 0) {
        inSequence("experience", experience + 1, reported);
      }
      experience = reported;
    }
  }

  /**
   * Moves its player to a random place on the board with each request. That is the costliest kind
   * of submit, since nearly every one changes the counts at the root of the board's tree.
   */
  static final class SubmitClient extends RawClient {
    SubmitClient(Shard shard, int number) {
      super(shard, number, 1 + Integer.BYTES, 0);
    }

    @Override
    protected void writeArguments(ByteBuf out, int sequence) {
      out.writeByte(SubmitGame.SUBMIT).writeInt(gain(sequence));
    }

    @Override
    protected void checkResult(ByteBuf in, int at, int sequence) {
      shard.count(Count.GOLD, gain(sequence));
      shard.count(Count.LEDGER, gain(sequence) * Payment.weight(number()));
    }

    private int gain(int sequence) {
      return pointsAfter(sequence) - pointsAfter(sequence - 1);
    }

    private int pointsAfter(int sequence) {
      return sequence < 0
          ? SubmitGame.firstPoints(number())
          : Math.floorMod(Stamp.scatter(((long) number() << 32) + sequence), SubmitGame.SPREAD);
    }
  }

  /** Each request adds to its player's score on one leaderboard, which has a player per account. */
  public static final class SubmitGame extends LoadGame {
    /** Followed by the points to add. Any other request is a {@link TransferGame#BALANCES}. */
    static final byte SUBMIT = 1;

    /** How far apart the best and the worst score can be. */
    static final int SPREAD = 1_000_000;

    private static final long serialVersionUID = 1;
    private static final Leaderboard BOARD = Leaderboard.of("load", Leaderboard.Scoring.SUM);

    /** The audit takes a negative score for a fault, and a server may be loaded many times. */
    private static final long LEAST_SCORE = 1L << 40;

    /** Where a player starts, from 0 up to {@link #SPREAD}. */
    static int firstPoints(int number) {
      return (int) (number * 618_033L % SPREAD);
    }

    @Override
    public void initialize(Properties properties) {
      var entries = new Entries();
      WorldFiller.start(properties, entries);
      int players = TransferGame.accounts(properties);
      for (int number = TransferGame.openedLater(players); number < players; number++) {
        entries.open(number);
      }
    }

    private record Entries() implements WorldFiller.Opener {
      @Override
      public void open(int number) {
        BOARD.submit("player-" + number, LEAST_SCORE + firstPoints(number));
      }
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
          Standing own = season.standingOf("player-" + number);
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
}
