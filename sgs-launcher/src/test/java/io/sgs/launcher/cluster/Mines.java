package io.sgs.launcher.cluster;

import io.sgs.app.AppContext;
import io.sgs.app.ManagedObject;
import io.sgs.app.Task;
import io.sgs.records.Api;
import io.sgs.records.RecordGame;
import io.sgs.records.Refusal;
import io.sgs.records.Request;
import io.sgs.rooms.Room;
import io.sgs.rooms.RoomRefusedException;
import io.sgs.rooms.Rooms;
import io.sgs.rooms.Sends;
import io.sgs.rooms.Synced;
import io.sgs.rooms.Tick;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** A game whose rooms dig up numbered gems on request, and put each in the world's one vault. */
public final class Mines extends RecordGame {
  record Open(@Nullable String label) implements Request<Long> {}

  record Enter(long room) implements Request<Void> {}

  record Dig(long room) implements Request<Void> {}

  record Gems() implements Request<List<Integer>> {}

  record Input(boolean unused) {}

  record Ticked(long number) {}

  record Progress(int dug) {}

  record Store(int gem) implements Task, Serializable {
    @Override
    public void run() {
      vault().gems.add(gem);
    }
  }

  static final class Vault implements ManagedObject, Serializable {
    final List<Integer> gems = new ArrayList<>();
  }

  @Sends(Ticked.class)
  static final class Mine extends Room<Input> {
    @Synced int dug;

    @Override
    protected void received(Object message) {
      commit(new Store(++dug));
    }

    @Override
    protected void tick(Tick tick) {
      send(new Ticked(tick.number()));
    }
  }

  private static Vault vault() {
    return (Vault) AppContext.getDataManager().getBinding("vault");
  }

  @Override
  public void initialize(Properties settings) {
    AppContext.getDataManager().setBinding("vault", new Vault());
  }

  @Override
  protected void declare(Api api) {
    api.answer(
        Open.class,
        (session, open) -> {
          try {
            return (open.label == null
                    ? Rooms.open(new Mine())
                    : Rooms.open(new Mine(), open.label))
                .id();
          } catch (RoomRefusedException refused) {
            throw new Refusal("no_node", refused.getMessage());
          }
        });
    api.handle(
        Enter.class,
        (session, enter) -> {
          Rooms.withId(enter.room).seat(session.getName());
        });
    api.handle(
        Dig.class,
        (session, dig) -> {
          Rooms.withId(dig.room).send("dig");
        });
    api.answer(Gems.class, (session, gems) -> vault().gems);
  }
}
