/**
 * Typed requests, events and mirrored maps, built on the public API alone. A game starts at {@link
 * io.sgs.records.RecordGame}, and a Java client at {@link io.sgs.records.SimpleRecordClient}, which
 * needs none of the server's classes.
 *
 * <pre>
 * request -&gt; Caller -&gt; the game's handler -&gt; MirroredMap, Events -&gt; Outgoing -&gt; RecordClient
 * </pre>
 *
 * <p>{@code Shape} turns records into JSON, and into the schema of {@code io.sgs.wire.schema}.
 * {@code StoredMap}, {@code Subscriptions} and {@code Outgoing} each open with their design. A
 * class whose comment says "Stored" is in games' worlds, so its name stays and its fields change
 * only as docs/reference/serialization.md allows.
 */
@NullMarked
package io.sgs.records;

import org.jspecify.annotations.NullMarked;
