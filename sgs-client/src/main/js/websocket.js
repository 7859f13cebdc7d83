import { CLOSED, SendQueue } from './link.js';

/** @import { Link, LinkOptions } from './link.js' */

/**
 * @param {LinkOptions} options
 * @returns {Promise<Link>}
 */
export function openWebSocket({ base, signal, onbytes, onend, WebSocket = globalThis.WebSocket }) {
  return new Promise((resolve, reject) => {
    if (!WebSocket) throw new Error('There is no WebSocket here. Pass a class as the WebSocket option.');
    const socket = new WebSocket(new URL('ws', base).href.replace(/^http/, 'ws'));
    const queue = new SendQueue();
    const flush = () => {
      for (const piece of queue.takePieces()) {
        if (socket.readyState === socket.OPEN) socket.send(piece);
      }
    };
    const close = () => {
      flush();
      socket.close();
    };
    signal.addEventListener('abort', close);
    socket.binaryType = 'arraybuffer';
    socket.onerror = () => reject(new Error('The connection failed.'));
    socket.onclose = () => reject(new Error('The connection failed.'));
    socket.onmessage = ({ data }) => onbytes(new Uint8Array(data));
    socket.onopen = () => {
      socket.onclose = ({ code, reason }) => onend(code !== 1000 && reason ? reason : CLOSED);
      resolve({
        send(bytes) {
          if (queue.bytes === 0) queueMicrotask(flush);
          queue.add(bytes);
        },
        unsentBytes: () => queue.bytes + socket.bufferedAmount,
        close,
      });
    };
  });
}
