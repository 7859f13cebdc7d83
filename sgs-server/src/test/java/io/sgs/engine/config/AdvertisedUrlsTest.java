package io.sgs.engine.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdvertisedUrlsTest {
  private static Map<String, NodeUrl> read(String text, String... acceptors) {
    var address = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    return AdvertisedUrls.match(
        AdvertisedUrls.parse(text),
        Stream.of(acceptors)
            .map(name -> new AcceptorConfig(name, address, "", false, false))
            .toList());
  }

  @ParameterizedTest
  @CsvSource({
    "https://Game.Example.com/Node2, https://game.example.com:443/Node2/",
    "WS://node_2/eu/2/, ws://node_2:80/eu/2/",
    "wss://bücher.example:8443, wss://xn--bcher-kva.example:8443/",
    "tcp://[2001:db8:0::1]:7002/, tcp://[2001:db8::1]:7002"
  })
  void aUrlHasOneFormWhichOtherNodesReadBack(String given, String published) {
    assertThat(NodeUrl.parse(given)).hasToString(published).isEqualTo(NodeUrl.parse(published));
  }

  @Test
  void webNamesTheWebPortUnlessAnotherAcceptorHasThatName() {
    assertThat(read("web=https://a/2, main = tcp://a:7002,", "main", "sgs.web"))
        .containsOnlyKeys("main", "sgs.web");
    assertThat(read("web=tcp://a:1, sgs.web=https://a", "web", "sgs.web"))
        .containsOnlyKeys("web", "sgs.web");
    assertThatThrownBy(() -> read("web=https://a", "main")).hasMessageContaining("sgs.web.port");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "https://a/2 | Put an acceptor's name and = before",
        "web=a.example/2 | begins with https://",
        "chat=tcp://a:1 | Name one of: main, sgs.web",
        "main=tcp://a:1/2 | Only the web port can have a path",
        "main=https://a/2 | write tcp://HOST:PORT",
        "main=tcp://a | needs a port",
        "web=tcp://a:1 | Begin it with https://",
        "web=https://a/2?x=1 | Leave the query",
        "web=https://me:pw@a/2 | Leave the user",
        "web=https://a/2/sgs/ws | Leave /sgs/ws out",
        "web=https://a/../2 | between single slashes",
        "web=https://a//2 | between single slashes",
        "web=https://a/%32 | between single slashes",
        "web=https://a:0 | a port from 1 to 65535",
        "web=https://a:65536 | a port from 1 to 65535",
        "web=https://0.0.0.0 | not a host that a client can reach",
        "web=https:///2 | not a host that a client can reach",
        "web=https://a/1, web=https://a/2 | twice",
        "web=https://a/1, sgs.web=https://a/2 | twice"
      })
  void aFaultIsNamedWithItsFix(String text, String advice) {
    assertThatThrownBy(() -> read(text, "main", "sgs.web")).hasMessageContaining(advice);
  }

  @Test
  void aUrlIsLimitedInTheFormThatIsPublished() {
    String longest = "https://a:443/" + "x".repeat(385) + "/";
    assertThat(NodeUrl.parse(longest)).hasToString(longest);
    assertThatThrownBy(() -> NodeUrl.parse(longest.replace(":443/", "/x")))
        .hasMessageContaining("at most 400 characters");
  }
}
