/**
 * The players. They write and read frames by the protocol's description, with none of the server's
 * code, and note in the history all that they send and hear.
 */
@NullMarked
package io.sgs.simulation.client;

import org.jspecify.annotations.NullMarked;
