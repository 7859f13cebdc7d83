/**
 * The stock authenticators, password and jwt. They run on the login threads, and may block.
 *
 * <pre>
 * name, password -> PasswordLogins -> GuessLimiter, AccountStore, PasswordHash -> accept or refuse
 * token          -> TokenVerifier  -> TokenIssuer, SigningKeys                 -> a name, or refuse
 * </pre>
 *
 * <p>No password, secret or token goes into a message. A library's exception may quote its input,
 * so none that saw one is kept as a cause.
 */
@NullMarked
package io.sgs.engine.auth;

import org.jspecify.annotations.NullMarked;
