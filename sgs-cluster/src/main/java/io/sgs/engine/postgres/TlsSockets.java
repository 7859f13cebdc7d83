package io.sgs.engine.postgres;

import com.google.common.base.Ascii;
import java.io.IOException;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.sql.SQLException;
import java.util.Properties;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManager;
import org.postgresql.ssl.NonValidatingFactory;
import org.postgresql.ssl.WrappedFactory;

/**
 * Encrypts a connection as {@link TlsSettings} has decided. The driver makes one by name for each
 * connection, so the files may change while a node runs. The driver checks the host's name itself.
 */
public final class TlsSockets extends WrappedFactory {
  private static final String NEWEST_PROTOCOL = "TLSv1.3";

  private final boolean newestOnly;

  public TlsSockets(Properties settings) throws GeneralSecurityException, SQLException {
    newestOnly =
        Ascii.equalsIgnoreCase(NEWEST_PROTOCOL, settings.getProperty(TlsSettings.MIN_PROTOCOL, ""));
    var context = SSLContext.getInstance("TLS");
    context.init(
        ClientCertificate.keyManagers(settings),
        settings.containsKey(TlsSettings.ROOT)
            ? Authorities.trustManagers(settings)
            : new TrustManager[] {new NonValidatingFactory.NonValidatingTM()},
        null);
    factory = context.getSocketFactory();
  }

  @Override
  public Socket createSocket(Socket plain, String host, int port, boolean autoClose)
      throws IOException {
    var socket = (SSLSocket) super.createSocket(plain, host, port, autoClose);
    if (newestOnly) {
      socket.setEnabledProtocols(new String[] {NEWEST_PROTOCOL});
    }
    return socket;
  }
}
