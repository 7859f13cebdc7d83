package io.sgs.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import io.sgs.engine.net.FakeSession;
import io.sgs.engine.net.FuzzedConnection;
import io.sgs.protocol.darkstar.DarkstarProtocol;
import io.sgs.protocol.line.LineProtocol;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

/** The protocols of a plain port. How the bytes are cut into reads must make no difference. */
class WireFuzzer {
  static Stream<byte[]> frames() {
    return Stream.of(
            "\0\11\20\5\0\3ann\0\0" + "\0\3\60hi" + "\0\6\122\0\1\7hi" + "\0\1\100",
            "\0\12\20\5\0\3ann\0\0\3" + "\0\3\60hi" + "\0\0",
            "\0\32\40\5" + "\0".repeat(20) + "key!",
            "\377\377\20")
        .map(FakeSession::bytes);
  }

  static Stream<byte[]> lines() {
    return Stream.of(
            "help\r\nlogin ann pass\\x20word\nsend a\\n\\\\\\xff\nchannel room hi\nlogout\n",
            "\357\273\277 LOGIN ann\nsend \\q\nGET / HTTP/1.1\r\n")
        .map(FakeSession::bytes);
  }

  private static void check(SessionProtocol protocol, byte[] bytes) {
    List<String> whole = FuzzedConnection.feed(protocol, bytes, Integer.MAX_VALUE);
    assertThat(FuzzedConnection.feed(protocol, bytes, 1 + bytes.length % 7 + bytes.length / 32))
        .isEqualTo(whole);
  }

  @MethodSource
  @FuzzTest
  void frames(byte[] bytes) {
    check(new DarkstarProtocol(), bytes);
  }

  @MethodSource
  @FuzzTest
  void lines(byte[] bytes) {
    check(new LineProtocol(), bytes);
  }
}
