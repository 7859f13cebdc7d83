package io.sgs.engine.world;

import io.sgs.app.Channel;
import io.sgs.app.ClientSession;
import io.sgs.engine.serial.ClassCatalog;
import io.sgs.engine.serial.Decoder;
import io.sgs.engine.store.Key;
import io.sgs.engine.store.KeyRange;
import io.sgs.engine.store.Space;
import io.sgs.engine.store.Store;
import io.sgs.engine.store.Version;
import io.sgs.engine.txn.StoredRecord;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a store's records without the game's classes. Thread-safe. */
public final class StoredWorld implements ClassCatalog {
  public interface Visitor {
    void visit(Version stored) throws IOException;
  }

  private final Store store;
  private final Decoder decoder = new Decoder(this);

  public StoredWorld(Store store) {
    this.store = store;
  }

  /** Visits the records of every space that the game or the engine writes, in order. */
  public void forEach(Progress progress, Visitor visitor) throws IOException {
    for (Space space : Space.values()) {
      if (space != Space.CLASS && space != Space.META) {
        forEach(space, progress, visitor);
      }
    }
  }

  public void forEach(Space space, Progress progress, Visitor visitor) throws IOException {
    for (List<Version> page : KeyRange.all(space).inPages(store::page)) {
      for (Version stored : page) {
        visitor.visit(stored);
      }
      progress.advance(page.size());
    }
  }

  /**
   * Parses a record, with the serialized object that it may hold.
   *
   * @throws IOException if it is damaged
   */
  public ParsedRecord parse(Version stored) throws IOException {
    return new ParsedRecord(stored, decoder);
  }

  /** Returns the class name of a stored object, without parsing all of it. */
  public String className(byte[] object) {
    try {
      return switch (object.length == 0 ? 0 : object[0]) {
        case StoredRecord.SESSION_TAG -> ClientSession.class.getName();
        case StoredRecord.CHANNEL_TAG -> Channel.class.getName();
        default -> decoder.className(object);
      };
    } catch (IOException damaged) {
      return "(damaged)";
    }
  }

  public Version object(long id) {
    return store.read(Key.of(Space.OBJECT, id));
  }

  @Override
  public int idOf(byte[] description) {
    throw new UnsupportedOperationException("Inspecting a world never adds to it.");
  }

  @Override
  public byte @Nullable [] description(int id) {
    return store.classDescription(id);
  }
}
