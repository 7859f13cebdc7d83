package io.sgs.launcher.dev;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** Takes the developer's consent to a fresh world, from a page or from the terminal. */
final class FreshWorldOffer {
  private static final String CONSENT = "fresh";

  private final Problems problems;
  private final Consumer<String> terminal;
  private final AtomicBoolean accepted = new AtomicBoolean();
  private boolean listening; // The loop's thread owns it.

  FreshWorldOffer(Problems problems, Consumer<String> terminal) {
    this.problems = problems;
    this.terminal = terminal;
  }

  /**
   * The terminal is read only from now on, because a shell stops a background job that reads it.
   */
  void announce() {
    accepted.set(false);
    terminal.accept(
        "Change the code, or type '%s' and Enter for a fresh world. The old one is kept beside it."
            .formatted(CONSENT));
    if (!listening) {
      listening = true;
      var reader = new Thread(this::readTerminal, "sgs-terminal");
      reader.setDaemon(true);
      reader.start();
    }
  }

  private void readTerminal() {
    var lines = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    try {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        if (line.strip().equalsIgnoreCase(CONSENT) && !accept()) {
          terminal.accept("No fresh world is on offer now.");
        }
      }
    } catch (IOException noTerminal) {
      // A page can still accept the offer.
    }
  }

  /** Returns false if nothing is on offer. Any thread may call this. */
  boolean accept() {
    boolean offered = problems.offersFreshWorld();
    if (offered) {
      accepted.set(true);
    }
    return offered;
  }

  /** Returns true once for an offer that was accepted, unless a later save has withdrawn it. */
  boolean takeConsent() {
    return accepted.getAndSet(false) && problems.offersFreshWorld();
  }
}
