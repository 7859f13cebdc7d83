package io.sgs.perf.trial;

import java.util.List;

/**
 * What a search found, in whole sentences for the game's developer.
 *
 * @param headline how many clients the server holds
 * @param load what those clients did
 * @param limit what ended the search, with the evidence
 * @param advice what to change in order to hold more
 * @param steps the main figures of each step, including a last one that did not hold
 */
public record Answer(
    String headline, String load, String limit, String advice, List<List<Figure>> steps) {}
