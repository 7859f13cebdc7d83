package {{package}};

import io.sgs.app.Channel;
import io.sgs.app.ClientSession;
import io.sgs.records.Events;
import io.sgs.records.Refusal;
import io.sgs.records.Request;

/** Talk that everyone hears, however far away. It is not stored. */
final class Chat {
  record Say(String text) implements Request<Void> {}

  record Said(String player, String text) {}

  static void say(ClientSession session, Say say) {
    if (say.text().isBlank() || say.text().length() > 200) {
      throw new Refusal("bad_length", "Say something, in up to 200 characters.");
    }
    Events.send(channel(), new Said(session.getName(), say.text()));
  }

  static Channel channel() {
    return Events.channel("chat");
  }
}
