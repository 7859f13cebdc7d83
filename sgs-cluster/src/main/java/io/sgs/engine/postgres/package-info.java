/**
 * A world in PostgreSQL, which decides every commit and orders the deliveries of all nodes.
 *
 * <pre>
 * batch -[writer]-> BatchSender -> sgs_commit -> records, logs -[NotifyListener]-> other nodes' writers
 * cache miss -[worker]-> Records          Lease -[its own thread]-> sgs_nodes
 * </pre>
 *
 * Every transaction that takes locks is one statement, so a node that is paused holds no lock that
 * a batch needs. Read {@code commit.sql} first.
 */
@NullMarked
package io.sgs.engine.postgres;

import org.jspecify.annotations.NullMarked;
