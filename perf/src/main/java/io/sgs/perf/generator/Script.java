package io.sgs.perf.generator;

/** Makes the clients of one kind of load. */
public interface Script {
  Client newClient(Shard shard, int number);
}
