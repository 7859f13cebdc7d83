package io.sgs.simulation.store;

import io.sgs.engine.cluster.ClassWriters;
import io.sgs.engine.cluster.NodeBuild;
import io.sgs.engine.store.Store;
import java.util.Set;

/** All simulated builds have the same classes, so the store need not tell them apart. */
record SoleBuild(Store store) implements NodeBuild {
  @Override
  public int classId(byte[] description) {
    return store.classId(description);
  }

  @Override
  public Set<Integer> classIds() {
    return Set.of();
  }

  @Override
  public ClassWriters writersOf(int classId) {
    throw new AssertionError("Only a stored class that differs from this build's prompts this.");
  }

  @Override
  public int order() {
    return 0;
  }

  @Override
  public NodeBuild next(long digest) {
    return this;
  }

  @Override
  public void withdraw(NodeBuild serving) {}
}
