package io.sgs.launcher;

import io.sgs.client.RoomTransport;
import java.util.function.Consumer;

/** Shows a test each packet, once the client has it. */
public record TappedTransport(RoomTransport real, Consumer<byte[]> tap) implements RoomTransport {
  @Override
  public void listen(RoomTransport.Listener listener) {
    real.listen(
        new RoomTransport.Listener() {
          @Override
          public void linked() {
            listener.linked();
          }

          @Override
          public void received(byte[] packet) {
            listener.received(packet);
            tap.accept(packet);
          }

          @Override
          public void unlinked(boolean sessionIsOver) {
            listener.unlinked(sessionIsOver);
          }
        });
  }

  @Override
  public void send(byte[] packet) {
    real.send(packet);
  }
}
