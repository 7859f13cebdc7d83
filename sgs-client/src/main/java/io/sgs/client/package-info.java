/**
 * What a Java client sees of its session and its channels. Start at {@link
 * io.sgs.client.simple.SimpleClient}, which implements it.
 */
@NullMarked
package io.sgs.client;

import org.jspecify.annotations.NullMarked;
