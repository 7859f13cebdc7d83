package io.sgs.engine.outbox;

import java.time.Duration;

/**
 * How far clients may fall behind.
 *
 * @param bytes above this a client loses its unreliable messages
 * @param grace a client that stays above {@code bytes} for this long is dropped
 * @param budgetBytes for all clients together; past it the furthest behind are dropped
 */
public record OutboxLimits(int bytes, Duration grace, long budgetBytes) {}
