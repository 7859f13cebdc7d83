/**
 * Takes a world from one build of its game to the next, on the boot's thread. {@link
 * io.sgs.engine.upgrade.Plan} is what the game declares. {@code Upgrade} refuses a build that
 * cannot serve the world, writing nothing, and later runs its migrations as transactions.
 */
@NullMarked
package io.sgs.engine.upgrade;

import org.jspecify.annotations.NullMarked;
