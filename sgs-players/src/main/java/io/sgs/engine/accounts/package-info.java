/**
 * Keeps accounts. Read {@link io.sgs.engine.accounts.StoredAccount} first.
 *
 * <pre>
 * login -[login thread]-> AccountAuthenticator -> AccountIdentity -[worker]-> the game
 * request -[worker]-> AccountManager -> StoredAccount
 *                                    -> Secrets -[hash thread]-> the transaction runs again
 * </pre>
 *
 * <p>Passwords stay where the {@code password} authenticator keeps them, under their login names.
 */
@NullMarked
package io.sgs.engine.accounts;

import org.jspecify.annotations.NullMarked;
