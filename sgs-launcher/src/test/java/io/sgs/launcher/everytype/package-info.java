/** A game that has every type of the schema, for the C# client's generated code and its tests. */
@NullMarked
package io.sgs.launcher.everytype;

import org.jspecify.annotations.NullMarked;
