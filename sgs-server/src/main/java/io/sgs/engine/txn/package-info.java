/**
 * Managed objects on top of an attempt's keys and bytes. A {@link io.sgs.engine.txn.Transaction}
 * belongs to the worker that runs it, and is how game code finds its engine.
 *
 * <pre>
 * game code -> ObjectManager -> Transaction -> ObjectTable -> Attempt
 * </pre>
 *
 * Read {@code Transaction} first, then {@code ObjectTable}, which finds what changed. Sessions and
 * channels are stored as {@code StoredRecord}s, which the game's serializer never sees.
 */
@NullMarked
package io.sgs.engine.txn;

import org.jspecify.annotations.NullMarked;
