package io.sgs.perf.generator;

/** A source of load, in this process or another. One thread steers it. */
public interface Generator extends AutoCloseable {
  /** Returns once the order has been taken up, which may be before it is carried out. */
  void obey(Order order);

  Tally poll();

  /** Resets every connection. */
  @Override
  void close();
}
