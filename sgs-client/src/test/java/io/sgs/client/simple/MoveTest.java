package io.sgs.client.simple;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.channel.EventLoop;
import java.lang.reflect.Proxy;
import java.net.InetSocketAddress;
import java.util.Properties;
import org.junit.jupiter.api.Test;

class MoveTest {
  /** A loop whose timers never fire, so that whatever a session does on it, it does at once. */
  private static EventLoop withoutTimers(EventLoop loop) {
    return (EventLoop)
        Proxy.newProxyInstance(
            EventLoop.class.getClassLoader(),
            new Class<?>[] {EventLoop.class},
            (proxy, method, arguments) ->
                method.getName().startsWith("schedule") ? null : method.invoke(loop, arguments));
  }

  @Test
  void eachMoveToANamedNodeIsTriedWithNoDelay() throws Exception {
    var player = new RecordingPlayer();
    EventLoop loop = withoutTimers(ClientThreads.LOOPS.next());
    try (var first = new ScriptedServer();
        var second = new ScriptedServer()) {
      Properties address = first.address();
      var session =
          new Session(
              player,
              new RoomLink(loop),
              loop,
              InetSocketAddress.createUnresolved(
                  address.getProperty("host"), Integer.parseInt(address.getProperty("port"))),
              Transport.of(address, 0),
              new Resumer.Options(1000, null));
      loop.execute(session::connect);
      first.accept();
      first.write("1b0000ea60aa", "27" + second.addressHex());
      assertThat(second.accept()).startsWith("20");
      second.write("21%016xbb".formatted(0), "27" + first.addressHex());
      assertThat(first.accept()).startsWith("20").endsWith("bb");
      player.expect("password", "loggedIn", "reconnecting", "reconnected", "reconnecting");
      session.logout(true);
    }
  }
}
