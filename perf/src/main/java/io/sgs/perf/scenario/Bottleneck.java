package io.sgs.perf.scenario;

/**
 * A limit that a search has met.
 *
 * @param evidence what was seen, in whole sentences, or ""
 */
record Bottleneck(Limit limit, String evidence) {}
