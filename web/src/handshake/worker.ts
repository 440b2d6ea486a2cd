/** Runs handshakes and their modem off the page's thread. `HandshakeWorker` is its other end. */
import { loadModem } from '../radio/modem';
import { answerTasks } from '../workers/answer';
import { cross } from './crossing';
import { moduleFor } from './modules';
import type { Move } from './moves';
import { play, type Setup } from './play';

const tasks = {
  cross,
  async playHandshake(protocol: string, setup: Setup, moves: Move[]) {
    return play(await moduleFor(protocol, setup.scheme), setup, moves);
  },
};

export type Tasks = typeof tasks;

answerTasks(tasks, loadModem);
