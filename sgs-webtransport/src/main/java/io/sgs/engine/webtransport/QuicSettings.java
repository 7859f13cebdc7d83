package io.sgs.engine.webtransport;

import io.netty.handler.codec.http3.DefaultHttp3SettingsFrame;
import io.netty.handler.codec.http3.Http3Settings;
import io.netty.handler.codec.http3.Http3SettingsFrame;
import io.netty.handler.codec.quic.Quic;
import io.netty.handler.codec.quic.QuicCodecBuilder;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What both sides of a connection set up alike. */
final class QuicSettings {
  static final String PATH = "/sgs/webtransport";
  static final String PROTOCOL = "webtransport";

  /** No QUIC packet that a peer may send us is larger. */
  static final int MAX_PACKET_BYTES = 1500;

  /** The request of a session, and its stream. */
  static final int STREAMS = 2;

  private static final long ENABLE_WEBTRANSPORT = 0x2b603742;
  private static final int MAX_HEADER_BYTES = 8192;
  private static final int STREAM_WINDOW_BYTES = 128 << 10;

  /** A datagram that waits for long is stale, so few may wait for the congestion window. */
  private static final int QUEUED_DATAGRAMS = 16;

  /** One packet may hold many small datagrams, and all are read before the next packet. */
  private static final int RECEIVED_DATAGRAMS = 64;

  private QuicSettings() {}

  /** Returns why QUIC cannot run here, or null if it can. */
  static @Nullable String problem() {
    return Quic.isAvailable()
        ? null
        : ("QUIC's native library does not load on %s, %s (%s). There is one for Linux with glibc and"
                + " macOS, each on x86-64 and aarch64, and for Windows on x86-64.")
            .formatted(
                System.getProperty("os.name"),
                System.getProperty("os.arch"),
                Quic.unavailabilityCause());
  }

  static <B extends QuicCodecBuilder<B>> B configure(B codec, Duration idleTimeout) {
    return codec
        .maxIdleTimeout(idleTimeout.toMillis(), TimeUnit.MILLISECONDS)
        .maxRecvUdpPayloadSize(MAX_PACKET_BYTES)
        .initialMaxData(2L * STREAM_WINDOW_BYTES)
        .initialMaxStreamDataBidirectionalLocal(STREAM_WINDOW_BYTES)
        .initialMaxStreamDataBidirectionalRemote(STREAM_WINDOW_BYTES)
        .datagram(RECEIVED_DATAGRAMS, QUEUED_DATAGRAMS);
  }

  static Http3SettingsFrame http3() {
    // Without a validator, Netty drops a setting that it does not know.
    var settings =
        new Http3Settings((id, value) -> id == ENABLE_WEBTRANSPORT)
            .maxFieldSectionSize(MAX_HEADER_BYTES)
            .enableConnectProtocol(true)
            .enableH3Datagram(true);
    settings.put(ENABLE_WEBTRANSPORT, 1L);
    return new DefaultHttp3SettingsFrame(settings);
  }
}
