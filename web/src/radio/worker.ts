/** Runs the modem off the page's thread. `RadioWorker` is its other end. */
import { Cipher } from '../ciphers/cipher';
import { SCHEMES } from '../ciphers/scheme';
import { cross } from '../handshake/crossing';
import { moduleFor } from '../handshake/modules';
import type { Move } from '../handshake/moves';
import { play, type Setup } from '../handshake/play';
import { extendCurves } from './curves';
import { loadModem } from './modem';
import { sendPacket } from './packet';
import { inspectFrame, listFrames, openRecording } from './recording';
import type { Channel, Profile } from './types';

const addresses = import.meta.glob<string>('../../../wasm/dist/ciphers/*.wasm', {
  eager: true,
  query: '?url',
  import: 'default',
});
let lastCipher: Cipher | undefined;

async function cipherNamed(name: string): Promise<Cipher | null> {
  const scheme = SCHEMES.find((scheme) => scheme.name === name);
  if (!scheme) return null;
  if (lastCipher?.scheme !== scheme) {
    const response = await fetch(addresses[`../../../wasm/dist/ciphers/${name}.wasm`]!).catch(
      () => null,
    );
    if (!response?.ok) throw new Error(`The code of ${scheme.title} could not be loaded.`);
    lastCipher = await Cipher.load(scheme, await response.arrayBuffer());
  }
  return lastCipher;
}

const tasks = {
  extendCurves,
  openRecording,
  listFrames,
  inspectFrame,
  cross,
  async playHandshake(protocol: string, setup: Setup, moves: Move[]) {
    return play(await moduleFor(protocol, setup.scheme), setup, moves);
  },
  async sendPacket(
    message: string,
    cipher: string,
    profile: Profile,
    channel: Channel,
    number: number,
  ) {
    return sendPacket(message, await cipherNamed(cipher), profile, channel, number);
  },
};

export type Tasks = typeof tasks;
export type Request = { task: keyof Tasks; values: unknown[] };
export type Reply = { result: unknown } | { error: string };

addEventListener('message', async ({ data, ports: [port] }: MessageEvent<Request>) => {
  const reply = (message: Reply) => port!.postMessage(message);
  try {
    await loadModem();
    reply({
      result: await (tasks[data.task] as (...values: unknown[]) => unknown)(...data.values),
    });
  } catch (error) {
    reply({ error: (error as Error).message });
  }
});
