/** Runs the modem off the page's thread. `RadioWorker` is its other end. */
import { cipherNamed } from '../ciphers/load';
import { SCHEMES } from '../ciphers/scheme';
import { cross } from '../handshake/crossing';
import { moduleFor } from '../handshake/modules';
import type { Move } from '../handshake/moves';
import { play, type Setup } from '../handshake/play';
import { answer } from '../workers/answer';
import { extendCurves } from './curves';
import { loadModem } from './modem';
import { sendPacket } from './packet';
import { inspectFrame, listFrames, openRecording } from './recording';
import type { Channel, Profile } from './types';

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
    const isScheme = SCHEMES.some(({ name }) => name === cipher);
    return sendPacket(
      message,
      isScheme ? await cipherNamed(cipher) : null,
      profile,
      channel,
      number,
    );
  },
};

export type Tasks = typeof tasks;
export type Request = { task: keyof Tasks; values: unknown[] };

answer<Request>(async ({ task, values }) => {
  await loadModem();
  return (tasks[task] as (...values: unknown[]) => unknown)(...values);
});
