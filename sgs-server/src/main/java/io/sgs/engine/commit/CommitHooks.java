package io.sgs.engine.commit;

/** Tells the source of a transaction what became of it. No method may block or run game code. */
public interface CommitHooks {
  /**
   * It has its place in the order, and later attempts see its writes. Called under the commit lock.
   */
  void committed(long sequence);

  /** It is durable, and its effects have run. Called in commit order. */
  void released();

  /**
   * It was undone after {@link #committed}. Called under the commit lock, latest first.
   *
   * @param predecessor what its attempt was told to {@link Attempt#follow}
   */
  void undone(long predecessor);
}
