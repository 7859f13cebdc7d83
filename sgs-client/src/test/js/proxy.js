import { once } from 'node:events';
import http from 'node:http';
import { url as server } from './player.js';

/**
 * Starts a proxy before the test's server. It leaves every upgrade unanswered, and asks `fault`
 * what to do with each other request: 'buffer' its response, 'lose request', 'lose response',
 * answer 'bad gateway' after passing it on, or nothing special.
 */
export async function startProxy(t, fault = () => {}) {
  const proxy = http.createServer((request, response) => {
    const chosen = fault(request);
    if (chosen === 'lose request') return request.socket.destroy();
    const { method, headers } = request;
    const onward = http.request(server + request.url, { method, headers, agent: false }, (answer) => {
      answer.on('error', () => response.destroy());
      if (chosen === 'lose response') return request.socket.destroy();
      if (chosen === 'bad gateway') return response.writeHead(502).end();
      if (chosen !== 'buffer') answer.pipe(response.writeHead(answer.statusCode, answer.headers));
    });
    onward.on('error', () => response.destroy());
    response.on('close', () => onward.destroy());
    request.pipe(onward);
  });
  const sockets = [];
  proxy.on('connection', (socket) => sockets.push(socket.on('error', () => {})));
  proxy.on('upgrade', () => {});
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  const cut = () => sockets.splice(0).forEach((socket) => socket.destroy());
  t.after(() => {
    proxy.close();
    cut();
  });
  return { url: `http://127.0.0.1:${proxy.address().port}`, cut };
}
