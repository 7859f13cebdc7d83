/** The interface between a wire protocol and the engine. */
@NullMarked
package io.sgs.protocol;

import org.jspecify.annotations.NullMarked;
