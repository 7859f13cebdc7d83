package io.sgs.app;

import io.sgs.auth.Identity;
import io.sgs.auth.IdentityImpl;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One login. It is a managed object, so hold it through a {@link ManagedReference}. Sessions are
 * equal by id.
 */
public interface ClientSession extends ManagedObject {
  /** The name of the authenticated identity. It is still there after a disconnect. */
  String getName();

  /** The object that the authenticator returned. */
  default Identity getIdentity() {
    return new IdentityImpl(getName());
  }

  /** Where the client logged in from, or null if it did not come over a network. */
  default @Nullable InetSocketAddress getRemoteAddress() {
    return null;
  }

  /** What its protocol offers. A send may ask for any guarantee that one of these satisfies. */
  Set<Delivery> supportedDeliveries();

  /** The longest payload that {@link #send} takes, in bytes. */
  int getMaxMessageLength();

  /** Sends with {@link Delivery#RELIABLE}. */
  ClientSession send(ByteBuffer message);

  /**
   * Copies the buffer's remaining bytes, leaving its position alone, and sends them once this
   * transaction is durable.
   *
   * @throws IllegalStateException if the session is disconnected
   * @throws IllegalArgumentException if the message is too long
   * @throws DeliveryNotSupportedException if the session's protocol cannot give the guarantee
   */
  ClientSession send(ByteBuffer message, Delivery delivery);

  /**
   * False once the session has ended, as during {@link ClientSessionListener#disconnected}. A
   * resumable session that waits for its client is connected.
   */
  boolean isConnected();

  /**
   * Ends the session as {@link DataManager#removeObject} does, and gives the client a reason to
   * show. Inside {@link AppListener#loggedIn} it refuses the login with that reason.
   *
   * @param reason at most 1,000 characters
   */
  default void disconnect(String reason) {
    AppContext.getDataManager().removeObject(this);
  }
}
