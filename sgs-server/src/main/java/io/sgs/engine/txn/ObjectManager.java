package io.sgs.engine.txn;

import io.sgs.app.DataManager;
import io.sgs.app.ManagedObject;
import io.sgs.app.ManagedReference;
import io.sgs.app.NameNotBoundException;
import io.sgs.engine.serial.ObjectReference;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.Space;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** The data manager: the current transaction's objects, under one space of names. */
public class ObjectManager implements DataManager {
  private final Names names;

  public ObjectManager(Space space) {
    this.names = new Names(space);
  }

  @Override
  public ManagedObject getBinding(String name) {
    Transaction txn = Transaction.current();
    return (ManagedObject) txn.objects().get(boundId(txn, name));
  }

  @Override
  public ManagedObject getBindingForUpdate(String name) {
    return getBinding(name);
  }

  @Override
  public <T> @Nullable T findBinding(String name, Class<T> type) {
    Transaction txn = Transaction.current();
    long id = names.get(txn, name);
    return id == Names.UNBOUND ? null : type.cast(txn.objects().get(id));
  }

  @Override
  public void setBinding(String name, Object object) {
    Transaction txn = Transaction.current();
    Key.checkName(name);
    names.set(txn, name, txn.objects().idOf(object));
  }

  @Override
  public void removeBinding(String name) {
    Transaction txn = Transaction.current();
    boundId(txn, name);
    names.remove(txn, name);
  }

  @Override
  public @Nullable String nextBoundName(@Nullable String name) {
    return names.next(Transaction.current(), name);
  }

  @Override
  public void removeObject(Object object) {
    Transaction.current().objects().remove(object);
  }

  @Override
  public void markForUpdate(Object object) {
    Transaction.current().objects().checkUsable(object);
  }

  @Override
  public <T> ManagedReference<T> createReference(T object) {
    Transaction txn = Transaction.current();
    return new ObjectReference<>(txn.objects().idOf(object), txn);
  }

  @Override
  public BigInteger getObjectId(Object object) {
    return BigInteger.valueOf(Transaction.current().objects().idOf(object));
  }

  private long boundId(Transaction txn, String name) {
    long id = names.get(txn, name);
    if (id == Names.UNBOUND) {
      throw new NameNotBoundException("No object is bound to the name '" + name + "'.");
    }
    return id;
  }
}
