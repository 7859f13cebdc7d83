package {{package}};

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sgs.app.AppContext;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import io.sgs.app.ManagedReference;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.time.Duration;

/** Handles one session's messages. Each is one transaction, so there is nothing to lock. */
final class Commands implements ClientSessionListener, Serializable {
  private static final long serialVersionUID = 1;

  // Managed objects are held through references, never directly.
  private final ManagedReference<ClientSession> session;
  private final ManagedReference<Miner> miner;
  private final Duration smeltTime;

  Commands(ClientSession session, Miner miner, Duration smeltTime) {
    this.session = AppContext.getDataManager().createReference(session);
    this.miner = AppContext.getDataManager().createReference(miner);
    this.smeltTime = smeltTime;
  }

  @Override
  public void receivedMessage(ByteBuffer message) {
    String reply =
        switch (UTF_8.decode(message).toString().strip()) {
          case "dig" -> dig(miner.get());
          case "smelt" -> smelt(miner.get());
          default -> "Try dig or smelt.";
        };
    session.get().send(UTF_8.encode(reply));
  }

  private String dig(Miner digger) {
    digger.ore++;
    return "You have " + digger.ore + " ore.";
  }

  private String smelt(Miner owner) {
    if (owner.ore == 0) {
      return "Dig first.";
    }
    AppContext.getTaskManager().scheduleTask(new Smelting(miner, owner.ore), smeltTime.toMillis());
    owner.ore = 0;
    return "The furnace is lit.";
  }

  @Override
  public void disconnected(boolean graceful) {}
}
