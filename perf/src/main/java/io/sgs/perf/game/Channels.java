package io.sgs.perf.game;

import io.sgs.app.AppContext;
import io.sgs.app.Channel;
import io.sgs.app.ChannelManager;
import io.sgs.app.Delivery;
import io.sgs.app.NameNotBoundException;

/** Channels that are made when first asked for. */
final class Channels {
  private Channels() {}

  static Channel named(String name, Delivery delivery) {
    ChannelManager channels = AppContext.getChannelManager();
    try {
      return channels.getChannel(name);
    } catch (NameNotBoundException e) {
      return channels.createChannel(name, null, delivery);
    }
  }
}
