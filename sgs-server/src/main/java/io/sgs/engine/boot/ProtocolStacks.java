package io.sgs.engine.boot;

import static java.util.Objects.requireNonNull;

import io.sgs.engine.config.AcceptorConfig;
import io.sgs.engine.config.Config;
import io.sgs.engine.config.Settings;
import io.sgs.engine.net.AddressLimit;
import io.sgs.engine.net.BadPemException;
import io.sgs.engine.net.Certificates;
import io.sgs.engine.net.NetServer;
import io.sgs.engine.net.PortGateway;
import io.sgs.engine.net.ProxyProtocol;
import io.sgs.engine.net.TlsProtocol;
import io.sgs.engine.web.DevRoutes;
import io.sgs.engine.web.TrustedProxies;
import io.sgs.engine.web.WebOptions;
import io.sgs.engine.web.WebProtocol;
import io.sgs.protocol.SessionGateway;
import io.sgs.protocol.SessionProtocol;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Builds what each port speaks, and owns the threads that those need. */
final class ProtocolStacks implements AutoCloseable {
  private static final int MIN_TOKEN_LENGTH = 16;

  private final AddressLimit addresses;
  private final TrustedProxies proxies;
  private final @Nullable DevRoutes devRoutes;
  private @Nullable Certificates certificates;
  private @Nullable WebProtocol web;

  ProtocolStacks(Config config, @Nullable DevRoutes devRoutes) {
    this.devRoutes = devRoutes;
    addresses = new AddressLimit(config.get(Settings.NET_CONNECTIONS_PER_ADDRESS));
    proxies =
        new TrustedProxies(
            config.get(Settings.WEB_FORWARDED_PROXIES), config.get(Settings.WEB_FORWARDED_HEADER));
  }

  /** On the wire, the PROXY header comes first, then TLS, then the port's own protocol. */
  SessionProtocol build(Config config, AcceptorConfig acceptor, Supplier<Engine> engine) {
    SessionProtocol protocol =
        acceptor.isWeb() ? web(config, engine) : Ports.protocol(config, acceptor);
    if (acceptor.tls()) {
      protocol = new TlsProtocol(certificates(config, acceptor.key("tls") + " is true"), protocol);
    }
    // An HTTP proxy's connections carry many players, whom the web port counts by their requests.
    protocol = addresses.guard(protocol, peer -> acceptor.isWeb() && proxies.contains(peer));
    return acceptor.proxied() ? new ProxyProtocol(protocol) : protocol;
  }

  /** Opens the UDP port, which shares the web port's gateway, origins and limits. */
  WebTransportModule.Port openWebTransport(
      Config config, NetServer net, InetSocketAddress webAddress, SessionGateway gateway) {
    WebProtocol webPort = requireNonNull(web);
    int number = config.get(Settings.WEBTRANSPORT_PORT).orElseThrow();
    boolean makesItsOwn = devRoutes != null && config.get(Settings.TLS_CERTIFICATE).isEmpty();
    var parts =
        new WebTransportModule.Parts(
            net,
            webAddress,
            number,
            config.advertised().get(AcceptorConfig.WEB),
            config.get(Settings.NET_DEAD_PEER_TIMEOUT),
            makesItsOwn ? null : certificates(config, "sgs.webtransport.port is set")::identity,
            webPort::allowsOrigin,
            protocol -> new PortGateway(gateway, addresses.guard(protocol)));
    try {
      WebTransportModule.Port port = WebTransportModule.find().open(parts);
      webPort.offerWebTransport(port::offer);
      return port;
    } catch (IOException failure) {
      throw new BootException(
          "Cannot listen on UDP port %d: %s. Stop the program that has the port, or change sgs.webtransport.port."
              .formatted(number, failure.getMessage()));
    }
  }

  void admitOrigins(Predicate<String> ofOtherNodes) {
    if (web != null) {
      web.admitOrigins(ofOtherNodes);
    }
  }

  /** Someone who set a certificate believes that it is used. */
  static void checkCertificateIsUsed(Config config) {
    if (config.get(Settings.TLS_CERTIFICATE).isPresent()
        && config.get(Settings.WEBTRANSPORT_PORT).isEmpty()
        && config.acceptors().stream().noneMatch(AcceptorConfig::tls)) {
      throw new BootException(
          "sgs.tls.certificate is set, but no port speaks TLS. Set sgs.web.tls or sgs.net.tls to true.");
    }
  }

  private WebProtocol web(Config config, Supplier<Engine> engine) {
    Path folder = config.get(Settings.WEB_STATIC).orElse(null);
    if (folder != null && !Files.isDirectory(folder)) {
      throw new BootException(
          "sgs.web.static is %s, which is not a folder. Name the one that holds index.html."
              .formatted(folder));
    }
    String token = config.get(Settings.WEB_TOKEN).map(String::strip).orElse(null);
    if (token != null && (token.length() < MIN_TOKEN_LENGTH || !token.matches("[!-~]+"))) {
      throw new BootException(
          "sgs.web.token needs at least %d ASCII characters, and no spaces. Make one with: openssl rand -hex 32"
              .formatted(MIN_TOKEN_LENGTH));
    }
    var options =
        new WebOptions(
            folder,
            config.get(Settings.WEB_HEADERS),
            config.get(Settings.WEB_ORIGINS),
            proxies,
            token,
            config.get(Settings.WEB_HEADER_MAX),
            config.get(Settings.WEB_BODY_MAX),
            config.get(Settings.WEB_LINKS_MAX));
    web = new WebProtocol(options, new GameCalls(engine), addresses, devRoutes);
    return web;
  }

  private Certificates certificates(Config config, String need) {
    if (certificates == null) {
      Path chain =
          config
              .get(Settings.TLS_CERTIFICATE)
              .orElseThrow(
                  () ->
                      new BootException(
                          "%s, but sgs.tls.certificate is not set. Name the certificate's PEM file."
                              .formatted(need)));
      try {
        certificates = Certificates.watch(chain, config.get(Settings.TLS_KEY).orElse(chain));
      } catch (BadPemException bad) {
        throw new BootException(requireNonNull(bad.getMessage()));
      }
    }
    return certificates;
  }

  @Override
  public void close() {
    if (web != null) {
      web.close();
    }
    if (certificates != null) {
      certificates.close();
    }
  }
}
