/**
 * What services are given: the proxy, the two schedulers and the built-in services.
 *
 * <pre>
 * KernelRunnable -> KernelScheduler -[alarm]-+-> BlockingScheduler -> the service pool
 *                                            +-> TransactionalScheduler -> a SerialQueue
 * TransactionListener -> TransactionView -[release or abort]-> Completions, on one thread
 * </pre>
 *
 * Read {@link io.sgs.engine.service.Kernel} first.
 */
@NullMarked
package io.sgs.engine.service;

import org.jspecify.annotations.NullMarked;
