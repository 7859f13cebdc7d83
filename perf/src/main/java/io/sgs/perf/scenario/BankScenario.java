package io.sgs.perf.scenario;

import java.util.List;

/** The scenario {@code transfer} with other defaults. */
final class BankScenario extends TransferScenario {

  @Override
  public About about() {
    return new About(
        "bank",
        "typed transfers in the shape of SpacetimeDB's benchmark",
        "replies",
        Defaults.FLAT_OUT);
  }

  @Override
  public List<String> presets() {
    return List.of(
        "--typed", "--transport=ws", "--accounts=100000", "--clients=64", "--in-flight=40");
  }
}
