/**
 * Turns a stored object into bytes and back, on the calling thread. Read {@link
 * io.sgs.engine.serial.Serializer} first; docs/reference/serialization.md has the rules, and
 * docs/internals/stored-objects.md has the format.
 *
 * <pre>
 * object -[FastWriter]---> fast form ----[FastReader]--------------------> object
 *    |                         '-[Transcoder], if a class changed much -.
 *    '---[JavaIoWriter]--> java.io form ----------------[JavaIoReader]--'-> object
 * </pre>
 *
 * <p>Both forms name a class by its id in the store's catalog. {@code ClassTable} matches the
 * catalog's entries ({@code StoredClass}) with the running game's classes ({@code LocalClass}).
 *
 * <p>{@code Decoder} parses either form into {@code Values} from the catalog alone, for tools that
 * lack the game's classes. {@code Compatibility} says whether a build could load what it parsed.
 */
@NullMarked
package io.sgs.engine.serial;

import org.jspecify.annotations.NullMarked;
