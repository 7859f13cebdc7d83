package io.sgs.engine.session;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import io.sgs.engine.outbox.Outbound;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Store;
import io.sgs.engine.store.Version;
import io.sgs.protocol.ChannelInfo;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ObjLongConsumer;

/**
 * Delivers the stored log again at boot, before any transaction runs.
 *
 * <p>A broadcast does not list its recipients, and the store has only today's members. But the log
 * has just the joins and leaves that changed something, so a first pass finds who was in each
 * channel where the log begins, and a second goes forward from there.
 */
final class LogRecovery {
  private static final int PAGE = 256;

  private record Member(long channelId, long sessionId) {}

  private final Store store;
  private final Checkpoint checkpoint;
  private final ResumableSessions sessions;
  private final Map<Long, ChannelInfo> channels = new HashMap<>();
  private final SetMultimap<Long, Long> members = LinkedHashMultimap.create();

  LogRecovery(Store store, Checkpoint checkpoint, ResumableSessions sessions) {
    this.store = store;
    this.checkpoint = checkpoint;
    this.sessions = sessions;
  }

  /** Notes a membership that the store has now. Call it for each before {@link #run}. */
  void addMember(ChannelInfo channel, long sessionId) {
    channels.put(channel.id(), channel);
    members.put(channel.id(), sessionId);
  }

  void run() {
    sessions.log.dispatched(checkpoint.settled());
    var seen = new HashSet<Member>();
    forEachOutput(
        (output, position) -> {
          sessions.log.dispatched(Math.max(checkpoint.settled(), position));
          if (output instanceof Output.Join join
              && seen.add(new Member(join.channel().id(), join.sessionId()))) {
            setMember(join.channel(), join.sessionId(), false);
          } else if (output instanceof Output.Leave leave
              && seen.add(new Member(leave.channel().id(), leave.sessionId()))) {
            setMember(leave.channel(), leave.sessionId(), true);
          }
        });
    if (sessions.count() > 0) {
      forEachOutput(this::replay);
    }
  }

  private void replay(Output output, long position) {
    if (output instanceof Output.Send send) {
      deliver(
          Set.of(send.sessionId()),
          new Outbound.Message(send.payload(), send.delivery()),
          position);
    } else if (output instanceof Output.Broadcast sent && channels.containsKey(sent.channelId())) {
      ChannelInfo channel = requireNonNull(channels.get(sent.channelId()));
      deliver(
          members.get(channel.id()),
          new Outbound.Broadcast(channel, sent.payload(), sent.delivery()),
          position);
    } else if (output instanceof Output.Join join) {
      setMember(join.channel(), join.sessionId(), true);
      deliver(Set.of(join.sessionId()), new Outbound.Membership(join.channel(), true), position);
    } else if (output instanceof Output.Leave leave) {
      setMember(leave.channel(), leave.sessionId(), false);
      deliver(Set.of(leave.sessionId()), new Outbound.Membership(leave.channel(), false), position);
    }
  }

  private void deliver(Set<Long> sessionIds, Outbound message, long position) {
    LoggedMessage logged = sessions.log.recoveredAt(position, message);
    for (long sessionId : sessionIds) {
      Resumption recipient = sessions.find(sessionId);
      if (recipient != null && position > checkpoint.positionOf(sessionId)) {
        recipient.deliver(logged);
      }
    }
  }

  private void setMember(ChannelInfo channel, long sessionId, boolean member) {
    if (member && sessions.find(sessionId) != null) {
      addMember(channel, sessionId);
    } else {
      members.remove(channel.id(), sessionId);
    }
  }

  private void forEachOutput(ObjLongConsumer<Output> action) {
    for (List<Version> page :
        KeyRange.all(Space.DELIVERY).inPages(rest -> store.scan(rest, PAGE))) {
      for (Version entry : page) {
        List<Output> outputs =
            entry.parse(bytes -> LogItem.decodeAll(bytes).stream().map(Output::of).toList());
        long position = entry.key().number() - outputs.size();
        for (Output output : outputs) {
          action.accept(output, ++position);
        }
      }
    }
  }
}
