/** A world in PostgreSQL, which decides every commit and orders the deliveries of all nodes. */
@NullMarked
package io.sgs.engine.postgres;

import org.jspecify.annotations.NullMarked;
