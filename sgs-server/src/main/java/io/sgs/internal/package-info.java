/**
 * The seam under {@link io.sgs.app.AppContext}, where a unit test can put mock managers. Its name
 * is Darkstar's; it is as public as the rest.
 */
@NullMarked
package io.sgs.internal;

import org.jspecify.annotations.NullMarked;
