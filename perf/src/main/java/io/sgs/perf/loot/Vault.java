package io.sgs.perf.loot;

import io.sgs.app.ManagedReference;
import io.sgs.app.Task;
import io.sgs.rooms.Room;
import io.sgs.rooms.Seat;
import io.sgs.rooms.Synced;
import io.sgs.rooms.Tick;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A match in which players pick items off the floor. It ends once each has played for a while, so
 * it waits for ever for a player who cannot get to it.
 */
final class Vault extends Room<Vault.Input> {
  record Input(boolean grab) {}

  static final int PLAYERS = 4;

  private static final long serialVersionUID = 1;
  private static final int INPUTS_OF_EACH = 60;

  final List<Item> floor = new ArrayList<>();

  /** Each pickup is committed with its number, which only one chain of checkpoints keeps apart. */
  @Synced int pickups;

  /** It changes with every tick, so that every tick sends a packet. */
  @Synced int clock;

  private final ManagedReference<Scorecard> card;
  private final Map<String, Integer> inputs = new HashMap<>();

  Vault(ManagedReference<Scorecard> card) {
    this.card = card;
  }

  @Override
  protected void received(Object item) {
    floor.add((Item) item);
  }

  @Override
  protected void tick(Tick tick) {
    clock++;
    for (Seat seat : seats()) {
      Input input = inputOf(seat);
      if (input != null) {
        inputs.merge(seat.player(), 1, Integer::sum);
        if (input.grab() && !floor.isEmpty()) {
          commit(new PickUp(card, pickups++, seat.player(), floor.remove(0)));
        }
      }
    }
    if (inputs.values().stream().filter(count -> count >= INPUTS_OF_EACH).count() == PLAYERS) {
      close();
    }
  }

  private record PickUp(ManagedReference<Scorecard> card, int number, String player, Item item)
      implements Task, Serializable {
    @Override
    public void run() {
      card.getForUpdate().count(number);
      Bag.of(player).put(item);
    }
  }
}
