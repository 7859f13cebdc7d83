package io.sgs.engine.commit;

/** What an attempt is made for. None of its methods may block or run game code. */
public interface Source {
  EventKind kind();

  /** The attempt has its place in the commit order. Its worker calls this. */
  void committed();

  /** The attempt is durable, and its effects have run. This is called like an effect. */
  void released();
}
