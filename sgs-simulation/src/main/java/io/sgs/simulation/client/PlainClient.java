package io.sgs.simulation.client;

import io.sgs.simulation.history.Entry;
import io.sgs.simulation.net.Connection;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A client whose session ends with its connection. */
final class PlainClient extends Client {
  PlainClient(Connection connection, Surroundings around) {
    super(connection, around);
  }

  @Override
  void sendLogin(String name, String password) {
    write(Wire.login(name, password, false));
  }

  @Override
  void sendMessage(int message, @Nullable String channel, String text, boolean mustArrive) {
    history.add(new Entry.Sent(number, message, channel, true, millis()));
    write(wire.message(channel, text, true));
  }

  @Override
  void sendLogout() {
    write(Wire.logout());
  }

  @Override
  long listen() {
    for (ByteBuffer body : wire.split(connection().toClient().read())) {
      if (body.get(0) == 0x31 || body.get(0) == 0x53) {
        throw new IllegalStateException(
            "A client that did not opt in got a frame of resumable sessions.");
      } else if (body.get(0) == Wire.ROOM) {
        receivedFromRoom(body);
      } else {
        received(wire.decode(body));
      }
    }
    if (connection().toClient().isExhausted()) {
      hangUp();
    }
    return connection().toClient().nanosUntilNews();
  }

  @Override
  void linkVanished() {
    stop();
  }
}
