import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';
import { pipeline } from 'node:stream';
import type { Server } from './server.ts';

/** Another port of a server. While it is closed, a page there meets what it would if the server stopped. */
export class Relay {
  #port = 0;
  readonly #sockets: Socket[] = [];
  readonly #listener;

  constructor(server: Server) {
    this.#listener = createServer((near) => {
      const far = connect(Number(new URL(server.url).port), '127.0.0.1');
      this.#sockets.push(near, far);
      pipeline(near, far, near, () => {});
    });
  }

  get url() {
    return `http://127.0.0.1:${this.#port}`;
  }

  async open(): Promise<this> {
    await once(this.#listener.listen(this.#port, '127.0.0.1'), 'listening');
    this.#port = (this.#listener.address() as AddressInfo).port;
    return this;
  }

  close() {
    this.#listener.close();
    for (const socket of this.#sockets.splice(0)) socket.destroy();
  }
}
