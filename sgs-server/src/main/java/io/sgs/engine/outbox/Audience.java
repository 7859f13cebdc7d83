package io.sgs.engine.outbox;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;

/** A fixed set of clients, grouped so that a broadcast costs one hand-over for each lane. */
public final class Audience {
  private final List<Outbox[]> groups = new ArrayList<>(1);

  public Audience(Collection<Outbox> members) {
    var byLane = new LinkedHashMap<Lane, List<Outbox>>();
    members.forEach(
        member -> byLane.computeIfAbsent(member.lane, lane -> new ArrayList<>()).add(member));
    byLane.values().forEach(group -> groups.add(group.toArray(new Outbox[0])));
  }

  public void post(Outbound message) {
    for (int i = 0; i < groups.size(); i++) {
      Outbox[] group = groups.get(i);
      group[0].lane.post(group, message, group.length);
    }
  }
}
