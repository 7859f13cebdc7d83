package io.sgs.perf.generator;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.channel.EventLoop;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpResponseDecoder;

/** A connection that makes HTTP requests, one at a time. */
abstract class HttpConnection extends Connection {
  private static final int MAX_RESPONSE_BYTES = 64 << 20;

  /** Borrows {@code response}. */
  abstract void answered(FullHttpResponse response);

  final void open(Dialer dialer, int number, EventLoop loop) {
    dialer.dial(
        this,
        number,
        loop,
        new HttpResponseDecoder(),
        new HttpObjectAggregator(MAX_RESPONSE_BYTES));
  }

  static String describe(FullHttpResponse response) {
    return "the server answered "
        + response.status()
        + ": "
        + response.content().toString(UTF_8).strip();
  }

  @Override
  final void read(Object message) {
    var response = (FullHttpResponse) message;
    if (response.decoderResult().isSuccess()) {
      answered(response);
    } else {
      fail("the server's answer is not HTTP: " + response.decoderResult().cause().getMessage());
    }
  }
}
