package io.sgs.testkit.rooms;

import io.sgs.app.AppContext;
import io.sgs.app.AppListener;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import io.sgs.app.ManagedObject;
import io.sgs.app.Task;
import io.sgs.rooms.RoomHandle;
import io.sgs.rooms.Rooms;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/** Seats every player in one {@link Yard}, using the core API alone. */
public final class YardGame implements AppListener, Serializable {
  /** What the room's tasks have written, in order. */
  static final class Journal implements ManagedObject, Serializable {
    final List<String> lines = new ArrayList<>();
  }

  record Log(String line) implements Task, Serializable {
    @Override
    public void run() {
      ((Journal) AppContext.getDataManager().getBinding("journal")).lines.add(line);
    }
  }

  private static final class Deaf implements ClientSessionListener, Serializable {
    @Override
    public void receivedMessage(ByteBuffer message) {}

    @Override
    public void disconnected(boolean graceful) {}
  }

  static RoomHandle yard() {
    return Rooms.named("yard", Yard::new);
  }

  @Override
  public void initialize(Properties settings) {
    AppContext.getDataManager().setBinding("journal", new Journal());
  }

  @Override
  public ClientSessionListener loggedIn(ClientSession session) {
    if (Rooms.roomOf(session.getName()) == null) {
      yard().seat(session.getName());
    }
    return new Deaf();
  }
}
