import static java.nio.charset.StandardCharsets.UTF_8;

import io.sgs.app.*;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.Properties;

/** The game that the manual's commands run on. It sells whatever is asked for, and echoes the rest. */
public class Shop implements AppListener, Serializable {
  public void initialize(Properties settings) {}

  public ClientSessionListener loggedIn(ClientSession session) {
    return new Customer(AppContext.getDataManager().createReference(session));
  }

  record Customer(ManagedReference<ClientSession> session)
      implements ClientSessionListener, Serializable {
    public void receivedMessage(ByteBuffer message) {
      String text = UTF_8.decode(message).toString();
      session.get().send(UTF_8.encode(text.replaceFirst("^buy ", "bought ")));
    }

    public void disconnected(boolean graceful) {}
  }
}
