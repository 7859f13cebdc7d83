package {{package}};

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sgs.app.ManagedReference;
import io.sgs.app.Task;
import java.io.Serializable;

/** Turns ore into gold. It is stored until it has run, so a crash loses nobody's ore. */
record Smelting(ManagedReference<Miner> miner, int ore) implements Task, Serializable {
  @Override
  public void run() {
    Miner owner = miner.get();
    owner.gold += ore;
    Mine.news().send(UTF_8.encode(owner.name + " has " + owner.gold + " gold."));
  }
}
