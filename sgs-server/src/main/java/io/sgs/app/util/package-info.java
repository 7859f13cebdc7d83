/**
 * Collections that spread over many managed objects, so that a transaction loads a small part of
 * them and rarely conflicts with another.
 *
 * <pre>
 * ScalableHashMap, ScalableHashSet -- HashTable -- HashTrie
 * ScalableDeque -- DequeLink, and a HashTrie to find links by value
 * ScalableList -- ListNode
 * ScalableSortedMap -- SortedRange -- SortedTree
 * </pre>
 *
 * <p>Read {@code Slots} first: it says how an element is kept. Every object that a collection owns
 * is a {@code Part}, and {@code Reclaimer} removes parts in the background.
 *
 * <p>Each tree keeps the same top node for life. Views and iterators therefore hold a reference to
 * that node, which makes them plain objects that can be stored.
 *
 * <p>The names and fields of the serializable classes here, and {@code StableHash}, are a stored
 * format: they never change. None has a serialization hook, which would cost the fast serializer.
 */
@NullMarked
package io.sgs.app.util;

import org.jspecify.annotations.NullMarked;
