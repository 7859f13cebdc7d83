/**
 * Extends the server with code that lives outside the store. Start at {@link
 * io.sgs.service.Service}. A null argument gives {@code NullPointerException} unless marked
 * {@code @Nullable}.
 */
@NullMarked
package io.sgs.service;

import org.jspecify.annotations.NullMarked;
