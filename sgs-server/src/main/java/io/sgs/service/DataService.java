package io.sgs.service;

import io.sgs.app.DataManager;
import io.sgs.app.ManagedObject;
import io.sgs.app.ManagedReference;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** The data manager, with a second space of names that all services share and games cannot see. */
public interface DataService extends DataManager, Service {
  /** As {@link #getBinding}, among the services' names. */
  ManagedObject getServiceBinding(String name);

  /** As {@link #getBindingForUpdate}, among the services' names. */
  ManagedObject getServiceBindingForUpdate(String name);

  /** As {@link #setBinding}, among the services' names. */
  void setServiceBinding(String name, Object object);

  /** As {@link #removeBinding}, among the services' names. */
  void removeServiceBinding(String name);

  /** As {@link #nextBoundName}, among the services' names. */
  @Nullable String nextServiceBoundName(@Nullable String name);

  /** Refers to the object with this id. Whether there is one shows when the reference is used. */
  ManagedReference<?> createReferenceForId(BigInteger id);

  /**
   * Walks the managed objects that the game and its services have stored, in the order of their
   * ids. The transaction's own changes show. Sessions, channels, plain listeners and tasks, and the
   * inner parts of collections and mirrored maps are left out.
   *
   * @param objectId null to start at the beginning; no object need have this id
   * @return the least id above {@code objectId}, or null if there is none
   * @throws UnsupportedOperationException by default, though never from the server's own service
   */
  default @Nullable BigInteger nextObjectId(@Nullable BigInteger objectId) {
    throw new UnsupportedOperationException(
        getClass().getName() + " cannot list its objects. Override nextObjectId.");
  }
}
