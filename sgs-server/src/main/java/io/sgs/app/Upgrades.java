package io.sgs.app;

/**
 * What a game says about its earlier versions. {@code sgs.app.upgrades} names the class, which
 * needs a public no-argument constructor.
 */
public interface Upgrades {
  /** Called on every boot, before the world is opened and outside any transaction. */
  void declare(UpgradePlan plan);
}
