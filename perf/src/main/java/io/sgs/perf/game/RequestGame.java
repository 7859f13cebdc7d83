package io.sgs.perf.game;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sgs.app.AppContext;
import io.sgs.app.Channel;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import io.sgs.app.DataManager;
import io.sgs.app.Delivery;
import io.sgs.app.ManagedObject;
import io.sgs.app.NameNotBoundException;
import java.io.Serializable;
import java.nio.ByteBuffer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Darkstar's request app: a message is lines of text, each a command on a channel or a shared item.
 * Unknown commands are skipped.
 */
public final class RequestGame extends LoadGame {
  private static final long serialVersionUID = 1;

  @Override
  public ClientSessionListener loggedIn(ClientSession session) {
    return new Requester(session);
  }

  private static final class Item implements ManagedObject, Serializable {
    private static final long serialVersionUID = 1;

    private String value;

    Item(String value) {
      this.value = value;
    }
  }

  private static final class Requester extends Visitor {
    private static final long serialVersionUID = 1;
    private static final Logger log = LoggerFactory.getLogger(RequestGame.class);

    Requester(ClientSession session) {
      super(session);
    }

    @Override
    public void receivedMessage(ByteBuffer message) {
      UTF_8.decode(message).toString().lines().forEach(line -> obey(line.strip().split(" ", 3)));
    }

    private void obey(String[] words) {
      if (words.length < 2) {
        return;
      }
      String name = words[1];
      String rest = words.length > 2 ? words[2] : "";
      switch (words[0]) {
        case "JoinChannel" -> channel(name).join(session());
        case "LeaveChannel" -> channel(name).leave(session());
        case "SendChannel" ->
            channel(name).send(session(), text("Message on channel " + name + ": " + rest));
        case "GetItem" -> session().send(text("GetItem " + name + ": " + get(name)));
        case "SetItem" -> set(words.length > 2 ? name : "", words[words.length - 1]);
        case "Comment" -> log.debug("Comment: {} {}", name, rest);
        default -> {}
      }
    }

    private static ByteBuffer text(String text) {
      return ByteBuffer.wrap(text.getBytes(UTF_8));
    }

    private static Channel channel(String name) {
      return Channels.named(name, Delivery.ORDERED_UNRELIABLE);
    }

    private static String get(String name) {
      try {
        return ((Item) AppContext.getDataManager().getBinding("Item-" + name)).value;
      } catch (NameNotBoundException e) {
        return "[Not found]";
      }
    }

    private static void set(String name, String value) {
      DataManager data = AppContext.getDataManager();
      try {
        ((Item) data.getBindingForUpdate("Item-" + name)).value = value;
      } catch (NameNotBoundException e) {
        data.setBinding("Item-" + name, new Item(value));
      }
    }
  }
}
