package io.sgs.engine.service;

import io.sgs.app.DataManager;
import io.sgs.app.ManagedObject;
import io.sgs.app.ManagedReference;
import io.sgs.engine.serial.ObjectReference;
import io.sgs.engine.store.Space;
import io.sgs.engine.txn.GameObjects;
import io.sgs.engine.txn.ObjectManager;
import io.sgs.engine.txn.Transaction;
import io.sgs.service.DataService;
import java.math.BigInteger;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The data service. */
final class BuiltInData extends ObjectManager implements DataService {
  private final DataManager serviceNames = new ObjectManager(Space.SERVICE_BINDING);

  BuiltInData() {
    super(Space.BINDING);
  }

  @Override
  public ManagedObject getServiceBinding(String name) {
    return serviceNames.getBinding(name);
  }

  @Override
  public ManagedObject getServiceBindingForUpdate(String name) {
    return serviceNames.getBindingForUpdate(name);
  }

  @Override
  public void setServiceBinding(String name, Object object) {
    serviceNames.setBinding(name, object);
  }

  @Override
  public void removeServiceBinding(String name) {
    serviceNames.removeBinding(name);
  }

  @Override
  public @Nullable String nextServiceBoundName(@Nullable String name) {
    return serviceNames.nextBoundName(name);
  }

  @Override
  public ManagedReference<?> createReferenceForId(BigInteger id) {
    Transaction txn = Transaction.current();
    return new ObjectReference<>(checked(id), txn);
  }

  @Override
  public @Nullable BigInteger nextObjectId(@Nullable BigInteger objectId) {
    Transaction txn = Transaction.current();
    OptionalLong next = GameObjects.after(txn, objectId == null ? 0 : checked(objectId));
    return next.isPresent() ? BigInteger.valueOf(next.getAsLong()) : null;
  }

  private static long checked(BigInteger id) {
    if (id.signum() < 0 || id.bitLength() >= Long.SIZE) {
      throw new IllegalArgumentException(
          "%s is not an object id. Pass one from getObjectId or ManagedReference.getId."
              .formatted(id));
    }
    return id.longValue();
  }

  @Override
  public String getName() {
    return DataService.class.getName();
  }

  @Override
  public void ready() {}

  @Override
  public void shutdown() {}
}
