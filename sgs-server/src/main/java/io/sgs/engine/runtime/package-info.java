/**
 * Time, randomness and threads. The rest of the engine starts no thread and reads no clock: it
 * gives {@link io.sgs.engine.runtime.Stage}s to a {@link io.sgs.engine.runtime.Platform}, which
 * runs them on real threads or, in tests, one step at a time.
 */
@NullMarked
package io.sgs.engine.runtime;

import org.jspecify.annotations.NullMarked;
