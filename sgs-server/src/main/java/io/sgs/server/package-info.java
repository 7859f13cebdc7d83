/** Starts and stops a server from Java. Start at {@link io.sgs.server.SgsServer}. */
@NullMarked
package io.sgs.server;

import org.jspecify.annotations.NullMarked;
