package io.sgs.client.simple;

import io.sgs.client.ServerSessionListener;
import java.net.PasswordAuthentication;

/** Adds the login to what a {@link ServerSessionListener} hears. */
public interface SimpleClientListener extends ServerSessionListener {
  /** Asked once per login, when the connection is made. If it returns null or throws, that ends. */
  PasswordAuthentication getPasswordAuthentication();

  /** The server accepted the login. No message or join comes before this. */
  void loggedIn();

  /** The server refused the login. {@link #disconnected} does not follow. */
  void loginFailed(String reason);
}
