package io.sgs.engine.cluster;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.IntSupplier;
import java.util.function.Supplier;

/** The members that a test names. Node N is at the host "nN", with a main port of N. */
final class FakeCluster implements Cluster {
  final List<State> statesSet = new ArrayList<>();
  private final Map<Integer, Member> members = new TreeMap<>();

  static Address addressOf(int id) {
    return new Address("n" + id, Map.of("main", id));
  }

  void put(int id, State state, int sessions) {
    put(id, state, sessions, addressOf(id));
  }

  void put(int id, State state, int sessions, Address address) {
    members.put(id, new Member(id, state, address, sessions, 0, Map.of()));
  }

  void putServing(int id, NodeAddress address) {
    members.put(id, new Member(id, State.SERVING, address.plain(), 0, 0, address.attributes()));
  }

  @Override
  public List<Member> members() {
    return List.copyOf(members.values());
  }

  @Override
  public void setState(State state) {
    statesSet.add(state);
  }

  @Override
  public int lastNode() {
    throw new UnsupportedOperationException();
  }

  @Override
  public void publish(Supplier<Map<String, String>> attributes) {
    throw new UnsupportedOperationException();
  }

  @Override
  public OptionalLong applicationMillis() {
    throw new UnsupportedOperationException();
  }

  @Override
  public Duration lease() {
    throw new UnsupportedOperationException();
  }

  @Override
  public void listen(Listener listener) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void describe(Address address, IntSupplier sessions) {
    throw new UnsupportedOperationException();
  }

  @Override
  public boolean adoptWork(int node) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void remove(int node) {
    throw new UnsupportedOperationException();
  }
}
