package io.sgs.simulation.check;

/** A broken promise, and the position in the history at which it showed. */
public record Violation(int position, String message) {}
