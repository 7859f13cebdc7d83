package io.sgs.service;

/**
 * A part of the server that {@code sgs.app.services} names. It is constructed at every boot,
 * outside any transaction, through a public {@code (Properties, ComponentRegistry,
 * TransactionProxy)} constructor. Games reach it through its manager, from many threads at once.
 */
public interface Service {
  /** A name for people to read. Services are found by their type. */
  String getName();

  /**
   * Called once all services and managers exist, before the game runs. A failure stops the boot.
   */
  void ready() throws Exception;

  /** Called in reverse order as the server stops, or if its boot fails. Transactions still run. */
  void shutdown();
}
