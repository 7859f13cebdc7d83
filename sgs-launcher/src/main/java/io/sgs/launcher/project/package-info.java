/**
 * {@code sgs new}: fills in the templates in this package's resources, and copies SGS's jars beside
 * them with the poms that use them. Start with {@link io.sgs.launcher.project.NewCommand}.
 */
@NullMarked
package io.sgs.launcher.project;

import org.jspecify.annotations.NullMarked;
