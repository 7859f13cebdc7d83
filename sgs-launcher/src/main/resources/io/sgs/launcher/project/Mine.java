package {{package}};

import io.sgs.app.AppContext;
import io.sgs.app.AppListener;
import io.sgs.app.Channel;
import io.sgs.app.ChannelListener;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import io.sgs.app.Delivery;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Properties;

/** The game's entry point. It is stored, fields and all, like everything else in the world. */
public class Mine implements AppListener, Serializable {
  private static final long serialVersionUID = 1;

  private Duration smeltTime;

  /** Runs once in the life of a world. */
  @Override
  public void initialize(Properties settings) {
    AppContext.getChannelManager().createChannel("news", new NoPosting(), Delivery.RELIABLE);
  }

  /** Runs at every boot. */
  @Override
  public void started(Properties settings) {
    smeltTime = Duration.ofSeconds(Long.parseLong(settings.getProperty("smeltSeconds", "10")));
  }

  @Override
  public ClientSessionListener loggedIn(ClientSession session) {
    news().join(session);
    return new Commands(session, Miner.named(session.getName()), smeltTime);
  }

  static Channel news() {
    return AppContext.getChannelManager().getChannel("news");
  }

  /** A channel with no listener would pass on whatever a player sends on it. */
  private record NoPosting() implements ChannelListener, Serializable {
    @Override
    public void receivedMessage(Channel channel, ClientSession sender, ByteBuffer message) {}
  }
}
