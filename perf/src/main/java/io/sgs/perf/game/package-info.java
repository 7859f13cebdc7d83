/**
 * The games of release 0.1.0's scenarios, written on the public API alone, and what other games
 * share with them. They are not nested in their scenarios, because users name these classes to
 * serve a {@code --target}, whose world stores them. Any bytes that follow a request's arguments
 * come back after its result.
 */
@NullMarked
package io.sgs.perf.game;

import org.jspecify.annotations.NullMarked;
