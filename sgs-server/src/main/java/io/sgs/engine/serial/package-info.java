/** Turns a stored object into bytes and back. */
@NullMarked
package io.sgs.engine.serial;

import org.jspecify.annotations.NullMarked;
