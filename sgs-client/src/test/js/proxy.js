import { once } from 'node:events';
import http from 'node:http';
import net from 'node:net';
import { url as server } from './player.js';

/**
 * Starts a proxy before the test's server. It asks `fault` what to do with each request: 'buffer'
 * its response, 'lose request', 'lose response', answer 'bad gateway' after passing it on, or
 * nothing special. Set `upgrades` on the result to 'swallow', 'refuse' or 'pass' WebSockets, and
 * `isDown` to drop every new connection.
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
  proxy.on('connection', (socket) => (controls.isDown ? socket.destroy() : sockets.push(socket.on('error', () => {}))));
  proxy.on('upgrade', (request, socket) => {
    if (controls.upgrades === 'refuse') socket.end('HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n');
    else if (controls.upgrades === 'pass') passUpgrade(request, socket);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  const cut = () => sockets.splice(0).forEach((socket) => socket.destroy());
  t.after(() => {
    proxy.close();
    cut();
  });
  const url = `http://127.0.0.1:${proxy.address().port}`;
  const controls = { url, cut, upgrades: 'swallow', isDown: false, nextUpgrade: () => once(proxy, 'upgrade') };
  return controls;
}

function passUpgrade(request, socket) {
  const onward = net.connect(Number(new URL(server).port), '127.0.0.1').on('error', () => socket.destroy());
  const headers = Object.entries(request.headers).map(([name, value]) => `${name}: ${value}\r\n`);
  onward.write(`GET ${request.url} HTTP/1.1\r\n${headers.join('')}\r\n`);
  socket.on('close', () => onward.destroy());
  socket.pipe(onward).pipe(socket);
}
