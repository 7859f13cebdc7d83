package io.sgs.engine.boot;

import io.sgs.engine.runtime.Clock;
import io.sgs.engine.schedule.GameFailures;
import io.sgs.engine.web.DevRoutes;
import java.time.Duration;
import java.util.function.Consumer;

/**
 * What {@code sgs dev} adds to a node. It is an argument and no setting, so that nothing in a
 * deployment's files or environment can turn it on.
 *
 * @param created is given the node before it boots, so that a boot which hangs can be closed
 */
public record Development(
    Clock clock, GameFailures failures, DevRoutes routes, Consumer<Node> created) {
  /** For how long the server and its clients outlast a breakpoint. */
  public static final Duration LONGEST_PAUSE = Duration.ofHours(8);
}
