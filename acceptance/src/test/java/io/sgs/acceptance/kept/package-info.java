/**
 * The worlds that releases wrote. {@code WorldWriter} plays {@code Museum} to make one, and the
 * tests take a {@code Tour} of each. Worlds since 0.2.0 also hold a {@code Fair}, which has its own
 * {@code FairWriter} and {@code FairTour}. The names and fields of the serializable classes here
 * are in those worlds, so they must stay as they are.
 */
package io.sgs.acceptance.kept;
