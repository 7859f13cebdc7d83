/** The seam under {@link io.sgs.app.AppContext}, where a unit test can put mock managers. */
@NullMarked
package io.sgs.internal;

import org.jspecify.annotations.NullMarked;
