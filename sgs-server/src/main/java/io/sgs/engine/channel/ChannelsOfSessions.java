package io.sgs.engine.channel;

import io.sgs.app.ChannelListener;
import io.sgs.engine.delivery.Recipient;
import io.sgs.engine.session.SessionChannels;
import io.sgs.engine.session.SessionObject;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Store;
import io.sgs.engine.store.Version;
import io.sgs.engine.txn.StoredRecord;
import io.sgs.engine.txn.Transaction;
import io.sgs.protocol.ChannelInfo;
import java.util.ArrayList;
import java.util.List;

/** The channels' side of what sessions do. */
final class ChannelsOfSessions implements SessionChannels {
  private final LiveChannels live;

  ChannelsOfSessions(LiveChannels live) {
    this.live = live;
  }

  @Override
  public List<ChannelInfo> rejoin(Store store, long sessionId, Recipient session) {
    var channels = new ArrayList<ChannelInfo>();
    for (Version membership :
        store.scan(KeyRange.under(Space.MEMBERSHIP, sessionId), Integer.MAX_VALUE)) {
      long id = membership.key().second();
      String name = store.read(Key.of(Space.OBJECT, id)).parse(ChannelLayout::name);
      channels.add(live.addResumable(new ChannelInfo(id, name), sessionId, session));
    }
    return channels;
  }

  @Override
  public List<ChannelInfo> bringHere(Transaction txn, long sessionId) {
    var channels = new ArrayList<ChannelInfo>();
    for (long channelId : Memberships.channelsOf(txn, sessionId)) {
      var channel = (ChannelObject) txn.objects().get(channelId);
      channel.reach(live.node());
      channels.add(channel.info());
    }
    return channels;
  }

  @Override
  public void rejoin(ChannelInfo channel, long sessionId, Recipient session) {
    live.addResumable(channel, sessionId, session);
  }

  @Override
  public void received(Transaction txn, SessionObject sender, long channelId, byte[] payload) {
    // The id is the client's word, and must not make us deserialize some other object.
    if (txn.objects().findRecord(channelId, StoredRecord.CHANNEL_TAG)
        instanceof ChannelObject channel) {
      channel.received(sender, payload);
    }
  }

  @Override
  public void leaveAll(Transaction txn, SessionObject session, boolean tellListeners) {
    long[] channelIds = Memberships.channelsOf(txn, session.id());
    for (long channelId : channelIds) {
      ChannelObject.remove(txn, channelId, session);
    }
    for (int i = 0; tellListeners && i < channelIds.length; i++) {
      if (txn.objects().find(channelIds[i]) instanceof ChannelObject channel) {
        ChannelListener listener = channel.membershipListener();
        if (listener != null) {
          listener.memberLeft(channel, session);
        }
      }
    }
  }
}
