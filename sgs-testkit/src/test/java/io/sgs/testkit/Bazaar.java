package io.sgs.testkit;

import static java.util.Objects.requireNonNull;

import io.sgs.app.AppContext;
import io.sgs.app.ClientSession;
import io.sgs.app.OnlinePlayers;
import io.sgs.app.util.ManagedSerializable;
import io.sgs.records.Api;
import io.sgs.records.Events;
import io.sgs.records.MapKind;
import io.sgs.records.RecordGame;
import io.sgs.records.Refusal;
import io.sgs.records.Request;
import java.io.Serializable;
import java.util.List;

/** A game on records that does what its tests need, good and bad. */
public final class Bazaar extends RecordGame {
  record Ware(String label, List<Integer> sizes) implements Serializable {
    static Ware of(String label) {
      return new Ware(label, List.of());
    }
  }

  static final MapKind<Ware> STALLS = MapKind.of("stall", Ware.class);
  static final MapKind<Ware> BAGS = MapKind.of("bag", Ware.class);

  enum Ending {
    WELL,
    REFUSAL,
    EXCEPTION,
    ERROR,
    STACK_OVERFLOW,
    HUGE_ANSWER,
    NULL_ANSWER,
    UNSTORABLE
  }

  /** Changes a map and sends an event, and then ends as it is told. */
  record Stock(String key, Ending ending) implements Request<String> {}

  record Cry(String text) {}

  @Override
  protected void declare(Api api) {
    api.answer(Stock.class, Bazaar::stock);
    api.event(Cry.class);
    api.mirror(STALLS);
    api.mirror(BAGS);
  }

  private static String stock(ClientSession session, Stock stock) {
    STALLS.map("a").put(stock.key(), Ware.of("stocked"));
    Events.send(session, new Cry(stock.key()));
    return switch (stock.ending()) {
      case WELL -> "done";
      case REFUSAL -> throw new Refusal("closed", "Come back tomorrow.");
      case EXCEPTION -> throw new IllegalStateException("secret");
      case ERROR -> throw new LinkageError("secret");
      case STACK_OVERFLOW -> throw new StackOverflowError("secret");
      case HUGE_ANSWER -> "x".repeat(70_000);
      case NULL_ANSWER -> null;
      case UNSTORABLE -> {
        AppContext.getDataManager()
            .setBinding("bad", new ManagedSerializable<>(List.of(new Object())));
        yield "done";
      }
    };
  }

  @Override
  protected void joined(ClientSession session) {
    if (session.getName().endsWith("!")) {
      STALLS.map("a").put("ghost", Ware.of("boo"));
      throw session.getName().equals("banned!")
          ? new Refusal("banned", "Go away.")
          : new IllegalStateException();
    }
    if (session.getName().startsWith("unwanted")) {
      STALLS.map("a").put(session.getName(), Ware.of("boo"));
      STALLS.map("a").subscribe(session);
      if (session.getName().endsWith("removed")) {
        AppContext.getDataManager().removeObject(session);
      } else {
        session.disconnect("We are full.");
      }
    }
  }

  @Override
  protected void left(String player) {
    if (player.startsWith("unwanted")) {
      requireNonNull(STALLS.map("a").remove(player), "left is called once");
    }
    if (player.equals("clumsy")) {
      throw new IllegalStateException();
    }
  }

  static ClientSession session(String player) {
    return AppContext.getManager(OnlinePlayers.class).find(player);
  }
}
