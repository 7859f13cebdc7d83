/**
 * Managed objects on top of an attempt's keys and bytes. A {@link io.sgs.engine.txn.Transaction}
 * belongs to the worker that runs it, and is how game code finds its engine.
 */
@NullMarked
package io.sgs.engine.txn;

import org.jspecify.annotations.NullMarked;
