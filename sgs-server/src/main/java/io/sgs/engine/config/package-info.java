/**
 * Turns properties into checked, typed values, once, on the thread that starts the server.
 *
 * <pre>
 * bytes -[PropertiesFile]-> assignments -[MergedSources]-> text -[ValueType]-> Config
 * </pre>
 *
 * <p>Every setting is declared in {@link io.sgs.engine.config.Settings}; read that first. This
 * package depends on no other part of the engine.
 */
@NullMarked
package io.sgs.engine.config;

import org.jspecify.annotations.NullMarked;
