/**
 * Works on a stored world as a whole: reads it without the game's classes, and upgrades it from one
 * build of the game to the next. Everything here runs on the calling thread.
 *
 * <pre>
 * Store -> StoredWorld -> ParsedRecord -> WorldDump, the admin port, the "sgs store" commands
 * DeclaredPlan -> Upgrade -> ClassCheck, then one transaction for each slice of a MigrationStep
 * </pre>
 *
 * <p>Read {@link io.sgs.engine.world.StoredWorld} first. It reads a page at a time and never
 * writes. {@link io.sgs.engine.world.Upgrade} refuses a build that cannot serve the world before
 * anything is written, and later runs the migrations that the game has declared.
 */
@NullMarked
package io.sgs.engine.world;

import org.jspecify.annotations.NullMarked;
