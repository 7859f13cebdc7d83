/**
 * The admin port: health, metrics, the console and an operator's actions. Read {@link
 * io.sgs.engine.admin.Admin} first.
 *
 * <pre>
 * socket -[its own loop]-> AdminServer, AccessControl -[its own pool]-> Routes -> reports, actions
 * transactions -[workers]-> Recorder -> Metrics, Contention, SlowTasks, NamedTransactions
 * store -[a BackgroundScan's thread]-> PacedScan -> LargestObjects, PendingTasks
 * </pre>
 *
 * It shares no thread with the game, so it answers while that is stuck. Reports read the store
 * directly, so they take part in no transaction and leave the caches as they were. The page is
 * among the resources.
 */
@NullMarked
package io.sgs.engine.admin;

import org.jspecify.annotations.NullMarked;
