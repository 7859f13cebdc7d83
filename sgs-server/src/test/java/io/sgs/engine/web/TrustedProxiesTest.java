package io.sgs.engine.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.net.InetAddresses;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.sgs.engine.config.AddressRange;
import java.net.InetSocketAddress;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The peer is 10.0.0.1, all of 10.0.0.0/8 is listed, and "&" starts another header line. */
class TrustedProxiesTest {
  private static String clientOf(String chosen, String sent, String lines) {
    var listed = List.of(new AddressRange(InetAddresses.forString("10.0.0.0"), 8));
    var headers = new DefaultHttpHeaders().add(sent, List.of(lines.split(" & ", -1)));
    var peer = new InetSocketAddress(InetAddresses.forString("10.0.0.1"), 5000);
    return InetAddresses.toAddrString(
        new TrustedProxies(listed, chosen).clientOf(peer, headers).getAddress());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          192.0.2.1                          | 192.0.2.1
          192.0.2.9, 192.0.2.1               | 192.0.2.1
          192.0.2.9, 192.0.2.1,10.0.0.2      | 192.0.2.1
          192.0.2.9 & 192.0.2.1 & 10.0.0.2   | 192.0.2.1
          "open, 192.0.2.1, ,                | 192.0.2.1
          10.0.0.3, 10.0.0.2                 | 10.0.0.3
          192.0.2.1:4711                     | 192.0.2.1
          192.0.2.1, ::ffff:10.0.0.2         | 192.0.2.1
          2001:db8::1                        | 2001:db8::1
          [2001:db8::1]:4711                 | 2001:db8::1
          192.0.2.9, unknown, 10.0.0.2       | 10.0.0.2
          localhost                          | 10.0.0.1
          192.0.2.256                        | 10.0.0.1
          [                                  | 10.0.0.1
          ''                                 | 10.0.0.1
          """)
  void clientIsTheLastAddressThatIsNotAListedProxy(String lines, String client) {
    assertThat(clientOf("x-forwarded-for", "X-Forwarded-For", lines)).isEqualTo(client);
    assertThat(clientOf("forwarded", "X-Forwarded-For", lines)).isEqualTo("10.0.0.1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          for=192.0.2.1                                      | 192.0.2.1
          for=192.0.2.9, proto=https;For=192.0.2.1;by=_edge  | 192.0.2.1
          for="[2001:db8::1]:4711" & for="10.0.0.2:_port"    | 2001:db8::1
          for="[2001:db8::1]"                                | 2001:db8::1
          for=192.0.2.9;host="open, for=192.0.2.1            | 192.0.2.1
          for=192.0.2.1;host="a,for=192.0.2.9;b"             | 192.0.2.1
          for=192.0.2.1;host="a\\",for=192.0.2.9;b\\\\"      | 192.0.2.1
          for=192.0.2.9, for=_hidden                         | 10.0.0.1
          for=192.0.2.9, proto=https                         | 10.0.0.1
          """)
  void forwardedIsReadTheSameWay(String lines, String client) {
    assertThat(clientOf("forwarded", "Forwarded", lines)).isEqualTo(client);
    assertThat(clientOf("x-forwarded-for", "Forwarded", lines)).isEqualTo("10.0.0.1");
  }
}
