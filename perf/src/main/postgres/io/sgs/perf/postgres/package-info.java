/**
 * Runs a throwaway PostgreSQL for the harness and for tests. Other modules compile this package
 * with their tests, so it may use only the JDK and JSpecify.
 */
@NullMarked
package io.sgs.perf.postgres;

import org.jspecify.annotations.NullMarked;
