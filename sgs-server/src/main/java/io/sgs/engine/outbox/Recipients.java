package io.sgs.engine.outbox;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;

/** A fixed set of clients, grouped so that a broadcast costs one hand-over for each loop. */
public final class Recipients {
  private final List<Outbox[]> groups = new ArrayList<>(1);

  public Recipients(Collection<Outbox> members) {
    var byLoop = new LinkedHashMap<EventLoopOutbox, List<Outbox>>();
    members.forEach(
        member -> byLoop.computeIfAbsent(member.loop, loop -> new ArrayList<>()).add(member));
    byLoop.values().forEach(group -> groups.add(group.toArray(new Outbox[0])));
  }

  public void post(Outbound message) {
    for (int i = 0; i < groups.size(); i++) {
      Outbox[] group = groups.get(i);
      group[0].loop.post(group, message, group.length);
    }
  }
}
