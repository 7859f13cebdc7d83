package io.sgs.engine.cluster;

import static java.util.Objects.requireNonNull;

import io.sgs.app.ObjectIOException;
import io.sgs.engine.boot.Assembly;
import io.sgs.engine.boot.BuildRegistration;
import io.sgs.engine.runtime.Clock;
import io.sgs.engine.schedule.Call;
import io.sgs.engine.serial.ClassCatalog;
import io.sgs.engine.serial.Serializer;
import io.sgs.engine.serial.StoredClass;
import io.sgs.engine.txn.ObjectLoader;
import io.sgs.engine.txn.Owner;
import io.sgs.engine.txn.StoredClasses;
import io.sgs.engine.txn.Transaction;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A build on a node of a cluster, which the other nodes' {@link BuildGuard}s must know of. */
record ClusterBuild(SharedStore store, NodeBuild stored)
    implements BuildRegistration, ClassCatalog {
  @Override
  public ClassCatalog catalog() {
    return this;
  }

  @Override
  public int idOf(byte[] description) {
    return Transaction.askStore(() -> stored.classId(description));
  }

  @Override
  public byte @Nullable [] description(int id) {
    return new StoredClasses(store).description(id);
  }

  @Override
  public ObjectLoader objectLoader(Serializer serializer, Clock clock) {
    return new BuildGuard(serializer, stored, clock);
  }

  @Override
  public BuildRegistration next(long digest) {
    return new ClusterBuild(store, stored.next(digest));
  }

  @Override
  public void checkStore() {
    store.classDescription(1);
  }

  /**
   * This is a transaction because one is retried through an outage, no reload can overlap it, and
   * the game's classes that it initializes may ask for a manager.
   */
  @Override
  public CompletableFuture<?> withdraw(Assembly engine) {
    Call.Body<Boolean> body =
        txn -> {
          stored.classIds().forEach(id -> keepIfUnchanged(id, txn.serializer()));
          NodeBuild serving = ((ClusterBuild) engine.registration()).stored;
          return Transaction.askStore(
              () -> {
                stored.withdraw(serving);
                return true;
              });
        };
    var call = new Call<>("Withdrawing a build", Owner.SYSTEM, false, body);
    engine.scheduler.submit(call);
    return call.result();
  }

  /**
   * The serving build may not have written an unchanged class yet. Other nodes must go on sparing
   * the objects of that class which this node has stored.
   */
  private static void keepIfUnchanged(int id, Serializer serving) {
    try {
      StoredClass described = serving.classOf(id);
      if (described.current()) {
        serving.descriptionIdOf(requireNonNull(described.type()));
      }
    } catch (ObjectIOException | LinkageError unusable) {
      // The serving build cannot write a class that it cannot load.
    }
  }
}
