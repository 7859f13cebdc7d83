import { fromBase64 } from './frames.js';
import { CLOSED, SendQueue } from './link.js';
import { offerAt } from './offer.js';

/** @import { Bytes } from './frames.js' */
/** @import { Link, LinkOptions } from './link.js' */
/** @import { Offer } from './offer.js' */

/** How many datagrams may wait in each direction. More are dropped. */
const QUEUED_DATAGRAMS = 64;

/** Closing a session discards what is unsent, so the stream's last frames get this long. */
const LINGER_MILLIS = 1000;

const ignore = () => {};

/**
 * @param {LinkOptions} options
 * @returns {Promise<Link>}
 */
export async function openWebTransport({ base, signal, onbytes, ondatagram, onend }) {
  if (!globalThis.WebTransport) throw new Error('There is no WebTransport here. A page needs HTTPS or localhost for it.');
  const offer = await offerAt(base, signal);
  signal.throwIfAborted();
  const session = dial(base, offer);
  const hangUp = () => session.close();
  session.closed.catch(ignore); // The stream reports the end, after its last bytes.
  signal.addEventListener('abort', hangUp);
  await session.ready;
  const stream = await session.createBidirectionalStream();
  const { datagrams } = session;
  datagrams.incomingHighWaterMark = QUEUED_DATAGRAMS;
  readAll(datagrams.readable, (bytes) => bytes.length > 0 && ondatagram(bytes[0], bytes.subarray(1))).catch(ignore);
  readAll(stream.readable, onbytes)
    .catch(ignore)
    .then(() => {
      onend(CLOSED);
      hangUp();
    });

  const writer = stream.writable.getWriter();
  const queue = new SendQueue();
  let writingBytes = 0;
  const flush = () => {
    for (const piece of queue.takePieces()) {
      writingBytes += piece.length;
      writer.write(piece).then(() => (writingBytes -= piece.length), ignore);
    }
  };
  return {
    send(bytes) {
      if (queue.bytes === 0) queueMicrotask(flush);
      queue.add(bytes);
    },
    sendDatagram: datagramSender(datagrams),
    unsentBytes: () => queue.bytes + writingBytes,
    close() {
      flush();
      writer.close().catch(ignore);
      setTimeout(hangUp, LINGER_MILLIS);
    },
  };
}

/**
 * @param {URL} base
 * @param {Offer} offer
 */
function dial(base, { port, path = '/sgs/webtransport', certificateHash }) {
  // Chromium tries only the IPv6 address of localhost. A pinned certificate needs no name.
  const host = certificateHash && base.hostname === 'localhost' ? '127.0.0.1' : base.hostname;
  const pinned = certificateHash ? { serverCertificateHashes: [{ algorithm: 'sha-256', value: fromBase64(certificateHash) }] } : {};
  return new WebTransport(`https://${host}:${port}${path}`, pinned);
}

/**
 * @param {WebTransportDatagramDuplexStream & { createWritable?: () => WritableStream }} datagrams
 * @returns {(frame: Bytes) => boolean}
 */
function datagramSender(datagrams) {
  const writer = (datagrams.createWritable?.() ?? datagrams.writable).getWriter();
  let waiting = 0;
  return (frame) => {
    const datagram = frame.subarray(2);
    if (datagram.length > datagrams.maxDatagramSize) return false;
    if (waiting < QUEUED_DATAGRAMS) {
      waiting++;
      writer.write(datagram).then(() => waiting--, ignore);
    }
    return true;
  };
}

/**
 * @param {ReadableStream} readable
 * @param {(bytes: Bytes) => unknown} take
 */
async function readAll(readable, take) {
  const reader = readable.getReader();
  for (let next = await reader.read(); !next.done; next = await reader.read()) take(next.value);
}
