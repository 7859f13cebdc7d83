package io.sgs.engine.boot;

import io.sgs.engine.admin.NodeControl;
import io.sgs.engine.schedule.Call;
import io.sgs.engine.session.Checkpoint;
import io.sgs.engine.session.ResumeSweep;
import io.sgs.protocol.SessionGateway;
import java.util.List;

/** What a running engine does differently as a lone server and as a node of a cluster. */
public interface Role extends NodeControl, ResumeSweep.Trimmer {
  /** Runs a transaction of the boot, and waits for it. */
  interface Steps {
    <T> T run(String what, Call.Body<T> body);
  }

  /** Notes the server's ports, if it has any, before the engine boots. */
  default void listensOn(List<Ports.Port> ports) {}

  /**
   * Recovers what it must before the first transaction, and returns where the delivery log stands.
   */
  Checkpoint recover();

  /** Begins to take over the sessions that others have left, once the game has started. */
  void takeOver(Steps steps);

  default boolean hasTakenOver() {
    return true;
  }

  /** The way in that never sends a client elsewhere. */
  SessionGateway gateway();

  default SessionGateway gatewayOf(String acceptor) {
    return gateway();
  }

  /** Whether a page of this origin, in lower case, came from another server of this world. */
  default boolean isPeerOrigin(String origin) {
    return false;
  }

  /** Whether the engine waits for something outside it, which is then no stall of its own. */
  default boolean isWaitingForStore() {
    return false;
  }

  default void stop() {}
}
