package io.sgs.engine.job;

/** How many jobs may run at once, and how many more may have outstayed their time. */
public record JobLimits(int threads, int maxStuck) {}
