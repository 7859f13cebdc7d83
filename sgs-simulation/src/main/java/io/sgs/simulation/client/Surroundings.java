package io.sgs.simulation.client;

import io.sgs.simulation.history.Entry;
import io.sgs.simulation.seed.Dice;
import io.sgs.simulation.seed.Faults;
import io.sgs.simulation.seed.Layers;
import io.sgs.simulation.time.Timeline;
import java.util.List;

/** What all the clients of a run share. */
record Surroundings(
    Timeline timeline,
    Dice dice,
    Faults faults,
    List<Entry> history,
    long thinkNanos,
    Layers layers) {}
