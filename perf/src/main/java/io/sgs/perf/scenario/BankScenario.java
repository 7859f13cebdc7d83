package io.sgs.perf.scenario;

/** The scenario {@code transfer} with other defaults. */
@Traits(
    name = "bank",
    description = "typed transfers in the shape of SpacetimeDB's benchmark",
    flags = {"--typed", "--skew", "--reloads"},
    presets = {"--typed", "--transport=ws", "--accounts=100000", "--clients=64", "--in-flight=40"})
final class BankScenario extends TransferScenario {}
