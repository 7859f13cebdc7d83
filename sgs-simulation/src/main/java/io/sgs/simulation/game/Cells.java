package io.sgs.simulation.game;

import static java.util.Objects.requireNonNull;

import io.sgs.app.AppContext;
import io.sgs.app.DataManager;
import io.sgs.app.ManagedObject;
import io.sgs.app.NameNotBoundException;
import io.sgs.simulation.history.Op;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** The world as a map of names to text, with one managed object for each name. */
final class Cells {
  static final class Cell implements ManagedObject, Serializable {
    private static final long serialVersionUID = 1;

    String text;

    /** Something that belongs with the text, such as a task's handle. */
    @Nullable Object attachment;

    Cell(String text, @Nullable Object attachment) {
      this.text = text;
      this.attachment = attachment;
    }
  }

  private final Turn turn;

  Cells(Turn turn) {
    this.turn = turn;
  }

  @Nullable Cell find(String name) {
    Cell cell;
    try {
      cell = (Cell) data().getBinding(name);
    } catch (NameNotBoundException unbound) {
      cell = null;
    }
    turn.did(new Op.Read(name, cell == null ? null : cell.text));
    return cell;
  }

  Cell get(String name) {
    return requireNonNull(find(name), name);
  }

  /** Changes the object, and not the binding. */
  void change(String name, Cell cell, String text) {
    cell.text = text;
    turn.did(new Op.Write(name, text));
  }

  /** Binds a new object without reading the name. */
  void bind(String name, String text, @Nullable Object attachment) {
    data().setBinding(name, new Cell(text, attachment));
    turn.did(new Op.Write(name, text));
  }

  void remove(String name, Cell cell) {
    data().removeBinding(name);
    data().removeObject(cell);
    turn.did(new Op.Write(name, null));
  }

  @Nullable String next(@Nullable String after) {
    String found = data().nextBoundName(after);
    if (found != null && found.startsWith("sgs.records/")) {
      found = data().nextBoundName("sgs.records0"); // Past the record layer's own names.
    }
    turn.did(new Op.NextName(after, found));
    return found;
  }

  private static DataManager data() {
    return AppContext.getDataManager();
  }
}
