/**
 * The Java client. Start at {@link io.sgs.client.simple.SimpleClient}.
 *
 * <pre>
 * send -[any thread]-> SendQueue -[client's loop]-> ServerConnection -> socket
 * listener &lt;- Callbacks &lt;- Session &lt;-[client's loop]- ServerConnection &lt;- socket
 * </pre>
 *
 * <p>A {@code Session} lasts from one {@code login} to its end, over one {@code ServerConnection}
 * at a time. If it is resumable, its {@code Resumer} finds it the next one. Each client keeps to
 * one of the {@code ClientThreads} for life.
 */
@NullMarked
package io.sgs.client.simple;

import org.jspecify.annotations.NullMarked;
