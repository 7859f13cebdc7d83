/**
 * The games that the scenarios play, written on the public API alone. Their clients are in {@code
 * io.sgs.perf.script}. Any bytes that follow a request's arguments come back after its result.
 */
@NullMarked
package io.sgs.perf.game;

import org.jspecify.annotations.NullMarked;
