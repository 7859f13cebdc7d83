/** Logs a Java client in to an account. It needs nothing of the server. */
@NullMarked
package io.sgs.accounts.client;

import org.jspecify.annotations.NullMarked;
