/**
 * A game's API as plain data, as docs/reference/records-protocol.md specifies it. This package
 * knows nothing of a game's classes, so it can also describe an earlier build.
 *
 * <pre>
 * the game's records and rooms -&gt; Schema &lt;-&gt; api.json
 *                                   '-&gt; TypeScript, CSharp, BreakingChanges
 * </pre>
 *
 * <p>Read {@code Schema} first.
 */
@NullMarked
package io.sgs.wire.schema;

import org.jspecify.annotations.NullMarked;
