/**
 * Turns a client's credentials into an identity. Start at {@link
 * io.sgs.auth.IdentityAuthenticator}.
 */
@NullMarked
package io.sgs.auth;

import org.jspecify.annotations.NullMarked;
