package io.sgs.records;

import static java.util.Objects.requireNonNull;

import io.sgs.app.AppContext;
import io.sgs.app.Channel;
import io.sgs.app.ChannelManager;
import io.sgs.app.ClientSession;
import io.sgs.app.Delivery;
import io.sgs.app.NameNotBoundException;
import io.sgs.app.OnlinePlayers;
import java.nio.ByteBuffer;

/**
 * Sends records to clients, once the transaction commits. An event goes by its class's simple name.
 * {@link MirroredMap#send} reaches a map's subscribers.
 *
 * <p>Use it inside transactions. Sending throws {@code IllegalArgumentException} if the record
 * cannot be sent, or if its message is over 65,524 bytes.
 */
public final class Events {
  private static final String CHANNELS = Wire.PREFIX + "events/";

  private Events() {}

  /** Sends to a session, unless it is disconnected. */
  public static void send(ClientSession session, Record event) {
    ByteBuffer message = Wire.event(event);
    if (session.isConnected()) {
      Outgoing.current().flush();
      session.send(message);
    }
  }

  /** Sends to the newest session of the player with this name, and returns whether there is one. */
  public static boolean send(String player, Record event) {
    ByteBuffer message = Wire.event(event);
    Outgoing.current().flush();
    return AppContext.getManager(OnlinePlayers.class).send(player, message);
  }

  /**
   * Sends to all members of a channel.
   *
   * @throws IllegalArgumentException if the channel did not come from {@link #channel(String)}
   */
  public static void send(Channel channel, Record event) {
    if (!channel.getName().startsWith(CHANNELS)) {
      throw new IllegalArgumentException(
          "Clients take no events from the channel '%s', where players might forge them. Use Events.channel."
              .formatted(channel.getName()));
    }
    ByteBuffer message = Wire.event(event);
    Outgoing.current().flush();
    channel.send(message);
  }

  /**
   * Finds a reliable channel for events, and creates it if there is none. Only the server speaks on
   * it. Join, leave and remove it as any other.
   */
  public static Channel channel(String name) {
    return channel(name, Delivery.RELIABLE);
  }

  /** As {@link #channel(String)}. The guarantee applies if the channel is new. */
  public static Channel channel(String name, Delivery delivery) {
    ChannelManager channels = AppContext.getChannelManager();
    String fullName = CHANNELS + requireNonNull(name, "name");
    try {
      return channels.getChannel(fullName);
    } catch (NameNotBoundException firstUse) {
      return channels.createChannel(fullName, new DeafListener(), delivery);
    }
  }
}
