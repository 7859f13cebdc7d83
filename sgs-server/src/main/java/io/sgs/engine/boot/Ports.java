package io.sgs.engine.boot;

import static java.util.Objects.requireNonNull;

import com.google.common.net.InetAddresses;
import io.sgs.engine.admin.Admin;
import io.sgs.engine.config.AcceptorConfig;
import io.sgs.engine.config.Config;
import io.sgs.engine.config.Settings;
import io.sgs.engine.net.NetOptions;
import io.sgs.engine.net.NetServer;
import io.sgs.engine.net.OpenFiles;
import io.sgs.engine.net.ReservedPort;
import io.sgs.engine.net.TransportType;
import io.sgs.protocol.SessionGateway;
import io.sgs.protocol.SessionProtocol;
import java.io.IOException;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.util.Locale;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** Opens the configured ports. */
public final class Ports {
  /** An acceptor as it was bound, with its real port. */
  public record Port(AcceptorConfig acceptor, InetSocketAddress address) {
    @Override
    public String toString() {
      if (acceptor.isWeb()) {
        return url();
      }
      String protocol = acceptor.protocolClass();
      String host =
          address.getAddress().isAnyLocalAddress()
              ? "*"
              : InetAddresses.toUriString(address.getAddress());
      return "%s:%d (%s%s)"
          .formatted(
              host,
              address.getPort(),
              protocol.substring(protocol.lastIndexOf('.') + 1),
              acceptor.tls() ? ", TLS" : "");
    }

    /** One that a browser on this machine can open. */
    private String url() {
      String host =
          address.getAddress().isAnyLocalAddress()
              ? "127.0.0.1"
              : InetAddresses.toUriString(address.getAddress());
      return "%s://%s:%d/".formatted(acceptor.tls() ? "https" : "http", host, address.getPort());
    }
  }

  private Ports() {}

  static NetServer newServer(Config config, SessionGateway gateway) {
    var options =
        new NetOptions(
            TransportType.valueOf(config.get(Settings.NET_TRANSPORT).toUpperCase(Locale.ROOT)),
            config.get(Settings.NET_THREADS),
            config.get(Settings.NET_READ_BUFFER),
            config.get(Settings.LOGIN_TIMEOUT),
            config.get(Settings.NET_PARTIAL_TIMEOUT),
            config.get(Settings.NET_PARTIAL_BUDGET),
            config.get(Settings.NET_DEAD_PEER_TIMEOUT),
            OpenFiles.connectionLimit(
                config.get(Settings.NET_CONNECTIONS_MAX),
                config.get(Settings.STORE_OPEN_FILES),
                config.get(Settings.NET_THREADS)));
    try {
      return new NetServer(options, gateway);
    } catch (IllegalArgumentException unavailable) {
      throw new BootException(requireNonNull(unavailable.getMessage()));
    }
  }

  static SessionProtocol protocol(Config config, AcceptorConfig acceptor) {
    var type =
        GameClass.load(
            config, acceptor.key("protocol"), acceptor.protocolClass(), SessionProtocol.class);
    return type.hasConstructor(Properties.class)
        ? type.create(type.constructor(Properties.class), config.properties())
        : type.create(type.constructor());
  }

  static ReservedPort hold(AcceptorConfig acceptor) {
    try {
      return ReservedPort.take(acceptor.address());
    } catch (IOException failure) {
      throw cannotListen(new Port(acceptor, acceptor.address()), failure);
    }
  }

  /** Returns the port as it was bound. */
  static Port bind(NetServer net, Port port, SessionProtocol protocol) {
    try {
      return new Port(port.acceptor, net.bind(port.address, protocol));
    } catch (IOException failure) {
      throw cannotListen(port, failure);
    }
  }

  private static BootException cannotListen(Port port, IOException failure) {
    AcceptorConfig acceptor = port.acceptor;
    String reason =
        String.valueOf(failure.getMessage()).replaceFirst("^bind\\(\\.\\.\\) failed[^:]*: ", "");
    String fix =
        failure instanceof BindException && reason.contains("in use")
            ? "Stop the program that has the port, or change " + acceptor.key("port")
            : "Change " + acceptor.key("address") + " or " + acceptor.key("port");
    return new BootException("Cannot listen on %s: %s. %s.".formatted(port, reason, fix));
  }

  /** Returns null if the admin port is off. */
  static @Nullable Admin bindAdmin(Config config) {
    try {
      return config.get(Settings.ADMIN_PORT).isPresent() ? new Admin(config) : null;
    } catch (IOException failure) {
      throw new BootException(requireNonNull(failure.getMessage()));
    }
  }
}
