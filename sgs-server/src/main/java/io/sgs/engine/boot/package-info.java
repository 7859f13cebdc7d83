/**
 * Puts the parts together. An {@link io.sgs.engine.boot.Engine} runs a game on any store and
 * platform; a {@link io.sgs.engine.boot.Node} gives one RocksDB, real threads and ports.
 */
@NullMarked
package io.sgs.engine.boot;

import org.jspecify.annotations.NullMarked;
