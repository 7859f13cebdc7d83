package io.sgs.testkit.recipes;

import io.sgs.records.Api;
import io.sgs.records.RecordGame;

public final class SocialGame extends RecordGame {
  private static final long serialVersionUID = 1;

  @Override
  protected void declare(Api api) {
    api.include(new Friends());
    api.include(new Guilds());
    api.include(new Wallets());
    api.include(new Mail());
  }
}
