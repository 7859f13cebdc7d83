/** What the Java client asks of optional modules. It is not public API. */
@NullMarked
package io.sgs.wire.client;

import org.jspecify.annotations.NullMarked;
