package {{package}};

import io.sgs.app.AppContext;
import io.sgs.app.DataManager;
import io.sgs.app.ManagedObject;
import io.sgs.app.NameNotBoundException;
import java.io.Serializable;

/** What is stored about a player. Changes to its fields are saved with each transaction. */
final class Miner implements ManagedObject, Serializable {
  private static final long serialVersionUID = 1;

  final String name;
  int ore;
  int gold;

  private Miner(String name) {
    this.name = name;
  }

  /** Finds a player's miner, and creates it at their first login. */
  static Miner named(String name) {
    DataManager data = AppContext.getDataManager();
    try {
      return (Miner) data.getBinding("miner." + name);
    } catch (NameNotBoundException firstLogin) {
      var miner = new Miner(name);
      data.setBinding("miner." + name, miner);
      return miner;
    }
  }
}
