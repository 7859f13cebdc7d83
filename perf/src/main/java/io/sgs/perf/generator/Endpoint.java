package io.sgs.perf.generator;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where clients connect, and by which transport.
 *
 * @param ports one for each node
 * @param certificate the one to trust, in PEM; null for those that the JDK trusts
 * @param token what the server's routes for a back end ask for
 */
public record Endpoint(
    String transport,
    String host,
    List<Integer> ports,
    @Nullable String certificate,
    @Nullable String token) {
  public static final String TCP = "tcp";
  public static final String TLS = "tls";
  public static final String WEB_SOCKET = "ws";
  public static final String STREAMED = "sse";
  public static final String POLLED = "poll";
  public static final String QUIC = "webtransport";
  public static final String IN_PROCESS = "in-process";

  /** WebSocket, with Colyseus's matchmaking and messages. */
  public static final String COLYSEUS = "colyseus";

  public static boolean usesWebPort(String transport) {
    return transport.equals(WEB_SOCKET) || usesPosts(transport);
  }

  /** Whether clients send by POSTs, on connections that they share. */
  public static boolean usesPosts(String transport) {
    return transport.equals(STREAMED) || transport.equals(POLLED);
  }

  public Endpoint onPorts(List<Integer> newPorts) {
    return new Endpoint(transport, host, newPorts, certificate, token);
  }

  public Endpoint trusting(String newCertificate) {
    return new Endpoint(transport, host, ports, newCertificate, token);
  }
}
