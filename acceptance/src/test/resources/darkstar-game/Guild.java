package guild;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.sgs.app.*;
import com.sun.sgs.app.util.ScalableHashMap;
import com.sun.sgs.impl.util.ManagedSerializable;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Properties;

public class Guild implements AppListener, Serializable {
  private ManagedReference<ScalableHashMap<String, Integer>> visits;

  public void initialize(Properties props) {
    visits = AppContext.getDataManager().createReference(new ScalableHashMap<String, Integer>());
    // A game may read Darkstar's keys too.
    if (props.getProperty("com.sun.sgs.app.name").equals("Guild")) {
      AppContext.getChannelManager().createChannel("hall", null, Delivery.RELIABLE);
    }
  }

  public ClientSessionListener loggedIn(ClientSession session) {
    Map<String, Integer> counts = visits.get();
    int visit = counts.merge(session.getName(), 1, Integer::sum);
    AppContext.getChannelManager().getChannel("hall").join(session);
    AppContext.getChannelManager()
        .createChannel(session.getName(), null, Delivery.RELIABLE)
        .join(session);
    AppContext.getDataManager().setBinding("note " + visit, new ManagedSerializable<>("came in"));
    return new Member(visit);
  }

  private static class Member implements ClientSessionListener, Serializable {
    private final int visit;

    Member(int visit) {
      this.visit = visit;
    }

    public void receivedMessage(ByteBuffer message) {
      String speaker = com.sun.sgs.app.AppContext.getManager(Herald.class).speaker();
      String line = speaker + ", visit " + visit + ": " + UTF_8.decode(message);
      AppContext.getChannelManager().getChannel("hall").send(null, UTF_8.encode(line));
    }

    public void disconnected(boolean graceful) {}
  }
}
