/** What the launcher and the test kit need of the records layer, and games do not. */
@NullMarked
package io.sgs.engine.records;

import org.jspecify.annotations.NullMarked;
