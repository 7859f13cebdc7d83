package io.sgs.engine.testing;

import io.sgs.app.ManagedObject;
import io.sgs.app.ManagedReference;
import java.io.Serializable;

/** A managed object with room for a number and for anything else. */
public final class Cell implements ManagedObject, Serializable {
  private static final long serialVersionUID = 1;

  public int value;
  public Object content;

  public static Cell bind(String name, int value) {
    var cell = new Cell();
    cell.value = value;
    Scripts.data().setBinding(name, cell);
    return cell;
  }

  public static Cell named(String name) {
    return (Cell) Scripts.data().getBinding(name);
  }

  @SuppressWarnings("unchecked") // The test knows what it stored.
  public ManagedReference<Object> reference() {
    return (ManagedReference<Object>) content;
  }
}
