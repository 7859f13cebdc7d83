/**
 * Stored tables of records with indexes, built on the public API alone. Start at {@link
 * io.sgs.tables.Table}. Everything here runs inside the game's transactions.
 *
 * <pre>
 * Table, Query -&gt; Columns (values to sortable text) -&gt; StoredTable -&gt; StoredIndex -&gt; StoredRow
 * </pre>
 *
 * <p>{@code StoredTable} opens with the design. The tasks {@code FillIndex}, {@code FileBacklog}
 * and {@code DropIndex} carry an index from one build to the next. A class whose comment says
 * "Stored" is in games' worlds, so its name stays and its fields change only as
 * docs/reference/serialization.md allows.
 */
@NullMarked
package io.sgs.tables;

import org.jspecify.annotations.NullMarked;
