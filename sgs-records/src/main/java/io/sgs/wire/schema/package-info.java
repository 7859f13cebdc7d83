/**
 * A game's API as plain data, as docs/versions.md specifies it. This package knows nothing of a
 * game's classes, so it can also describe an earlier build.
 *
 * <pre>
 * the game's records -&gt; Schema &lt;-&gt; api.json
 *                         '-&gt; TypeScript, BreakingChanges
 * </pre>
 *
 * <p>Read {@code Schema} first.
 */
@NullMarked
package io.sgs.wire.schema;

import org.jspecify.annotations.NullMarked;
