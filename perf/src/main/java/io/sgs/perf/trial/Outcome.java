package io.sgs.perf.trial;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a trial found.
 *
 * @param figures the first is the scenario's headline
 * @param limit what stopped the search, if the scenario is one
 * @param answer what the search found, unless the trial failed
 * @param failure why the trial failed, if it did
 */
public record Outcome(
    List<Figure> figures,
    List<String> notes,
    List<Sample> samples,
    @Nullable String limit,
    @Nullable Answer answer,
    @Nullable String failure) {}
