package io.sgs.protocol;

/**
 * Where a client says that its session stands.
 *
 * @param key the latest that it was given
 * @param position the latest that {@link ResumableLink#progress} gave it, or 0
 * @param receivedSince how many reliable messages, joins and leaves it got after that
 * @param handled the highest count of its handled messages that it was told
 */
@SuppressWarnings("ArrayRecordComponent") // Requests are never compared.
public record ResumeRequest(byte[] key, long position, int receivedSince, long handled) {}
