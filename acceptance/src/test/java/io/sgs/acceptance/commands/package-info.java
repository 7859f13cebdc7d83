/**
 * Runs SGS by its commands, in a clean copy of the checkout. The tests that take minutes are tagged
 * {@code slow}, and run under {@code mvn verify -Pslow}. Start at {@link
 * io.sgs.acceptance.commands.PrintedCommandsTest}.
 */
package io.sgs.acceptance.commands;
