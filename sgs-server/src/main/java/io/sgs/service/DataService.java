package io.sgs.service;

import io.sgs.app.DataManager;
import io.sgs.app.ManagedObject;
import io.sgs.app.ManagedReference;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** The data manager, with a second space of names that all services share and games cannot see. */
public interface DataService extends DataManager, Service {
  ManagedObject getServiceBinding(String name);

  ManagedObject getServiceBindingForUpdate(String name);

  void setServiceBinding(String name, Object object);

  void removeServiceBinding(String name);

  @Nullable String nextServiceBoundName(@Nullable String name);

  /** Refers to the object with this id. Whether there is one shows when the reference is used. */
  ManagedReference<?> createReferenceForId(BigInteger id);
}
