/**
 * Runs the transcripts that {@code conformance/README.md} specifies. {@link
 * io.sgs.conformance.ServerRole} plays the server's side to a client, and {@link
 * io.sgs.conformance.ClientRole} plays the client's side to a real server.
 *
 * <pre>
 * ServerRole -[commands]-> Adapter -> client -[loopback]-> FakeNodes -> ServerRole
 * </pre>
 */
package io.sgs.conformance;
