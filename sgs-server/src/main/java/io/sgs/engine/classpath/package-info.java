/**
 * Loads a game's classes from a snapshot of its class path, so that the next build can replace the
 * files while this one runs. Read {@code GameClassLoader} first. {@code KeptClasses} decides which
 * classes a reloaded build shares with the services that the first build started.
 */
@NullMarked
package io.sgs.engine.classpath;

import org.jspecify.annotations.NullMarked;
