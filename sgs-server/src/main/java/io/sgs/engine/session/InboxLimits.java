package io.sgs.engine.session;

import java.util.concurrent.atomic.AtomicLong;

/**
 * How much clients may have waiting to be handled: each, and all together. Past either, reading
 * pauses.
 */
public final class InboxLimits {
  /**
   * Pausing stops a client only after its message is in, so very many could overrun the budget
   * without this.
   */
  private static final int OVERRUN_FACTOR = 4;

  private static final int SMALL_BYTES = 2048;

  /** Every inbox shrinks to this while all together hold more than the workers need. */
  private static final int CROWDED_BYTES = 8 << 10;

  private final int bytes;
  private final long budgetBytes;
  private final long crowdedBytes;
  private final AtomicLong totalBytes = new AtomicLong();

  public InboxLimits(int bytes, long budgetBytes, long crowdedBytes) {
    this.bytes = bytes;
    this.budgetBytes = budgetBytes;
    this.crowdedBytes = crowdedBytes;
  }

  long totalBytes() {
    return totalBytes.get();
  }

  boolean canTake(int messageBytes) {
    return messageBytes <= SMALL_BYTES || totalBytes.get() / OVERRUN_FACTOR <= budgetBytes;
  }

  /**
   * Counts a message in, and returns whether an inbox that now holds {@code heldBytes} must pause.
   */
  boolean add(int messageBytes, int heldBytes) {
    long total = totalBytes.addAndGet(messageBytes);
    return total > budgetBytes || heldBytes > sizeAt(total);
  }

  /**
   * Counts a message out, and returns whether an inbox that now holds {@code heldBytes} may read.
   * The fullest wait longest.
   */
  boolean remove(int messageBytes, int heldBytes) {
    long total = totalBytes.addAndGet(-messageBytes);
    return heldBytes == 0 || (heldBytes <= sizeAt(total) / 2 && total <= budgetBytes);
  }

  private int sizeAt(long total) {
    return total > Math.max(crowdedBytes, bytes) ? Math.min(bytes, CROWDED_BYTES) : bytes;
  }
}
