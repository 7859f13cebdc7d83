package io.sgs.simulation.history;

import java.util.List;
import java.util.Map;

/** What a mirror of one kind shows: which maps, whether all of them, and the text of each key. */
public record View(List<String> maps, boolean ready, Map<String, String> entries) {}
