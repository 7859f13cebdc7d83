/**
 * Keeps what is sent to resumable sessions until their clients have it.
 *
 * <pre>
 * send -[worker]-> Item in the transaction's LogEntry -[writer]-> store
 *                                 '-[release]-> Logged -> each Recipient's Unacknowledged -> link
 * </pre>
 *
 * A running server replays from memory. The stored log is read only by {@link Recovery}, which
 * fills that memory again at boot, skipping what the last {@link Checkpoint} knew to be
 * acknowledged. In a cluster each node has a log, which also carries what other nodes send it, and
 * a session that changes nodes gets its messages by {@link Retrieval}. Start with {@link
 * DeliveryLog}.
 */
@NullMarked
package io.sgs.engine.delivery;

import org.jspecify.annotations.NullMarked;
