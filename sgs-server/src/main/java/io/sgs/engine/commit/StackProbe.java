package io.sgs.engine.commit;

/**
 * Makes runaway recursion overflow here, rather than half-way through a change to something that
 * all transactions share.
 */
public final class StackProbe {
  private static final int FRAMES = 400;

  private StackProbe() {}

  public static void ensureRoom() {
    if (descend(FRAMES) != FRAMES) {
      throw new AssertionError();
    }
  }

  private static int descend(int frames) {
    return frames == 0 ? 0 : descend(frames - 1) + 1;
  }
}
