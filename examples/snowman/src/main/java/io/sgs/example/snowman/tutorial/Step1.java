package io.sgs.example.snowman.tutorial;

import io.sgs.app.AppListener;
import io.sgs.app.ClientSession;
import io.sgs.app.ClientSessionListener;
import java.io.Serializable;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** Login: counts visitors, and turns them away. */
public final class Step1 implements AppListener, Serializable {
  private int visitors;

  @Override
  public void initialize(Properties props) {}

  @Override
  public @Nullable ClientSessionListener loggedIn(ClientSession session) {
    visitors++;
    session.disconnect("No snow yet. You are visitor " + visitors + ".");
    return null;
  }
}
