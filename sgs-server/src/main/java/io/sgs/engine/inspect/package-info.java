/**
 * Reads a whole world from any {@code Store}, on the calling thread, a page at a time and without
 * writing. Read {@link io.sgs.engine.inspect.StoredWorld} first. {@code WorldDump}, {@code
 * WorldStats} and {@code WorldCheck} are the commands of docs/operations.md, and {@code Entry}
 * knows the layout of each of the engine's records.
 */
@NullMarked
package io.sgs.engine.inspect;

import org.jspecify.annotations.NullMarked;
