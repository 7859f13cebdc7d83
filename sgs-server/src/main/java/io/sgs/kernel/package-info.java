/**
 * The schedulers that a {@link io.sgs.service.Service} finds in its {@link
 * io.sgs.kernel.ComponentRegistry}. Their work is not stored, and ignores the caller's commit or
 * abort. Start times are milliseconds since the epoch, and one in the past means now. Past {@code
 * sgs.service.queue.max} tasks, they throw {@link io.sgs.app.TaskRejectedException}.
 */
@NullMarked
package io.sgs.kernel;

import org.jspecify.annotations.NullMarked;
