/** Runs the modem off the page's thread. `RadioWorker` is its other end. */
import { cipherNamed } from '../ciphers/load';
import { SCHEMES } from '../ciphers/scheme';
import { answerTasks } from '../workers/answer';
import { extendCurves } from './curves';
import { loadModem } from './modem';
import { sendPacket } from './packet';
import { inspectFrame, listFrames } from './recording';
import { openRecording } from './recording-files';
import type { Channel, Waveform } from './types';

const tasks = {
  extendCurves,
  openRecording,
  listFrames,
  inspectFrame,
  async sendPacket(
    message: string,
    cipher: string,
    waveform: Waveform,
    channel: Channel,
    number: number,
  ) {
    const isScheme = SCHEMES.some(({ name }) => name === cipher);
    return sendPacket(
      message,
      isScheme ? await cipherNamed(cipher) : null,
      waveform,
      channel,
      number,
    );
  },
};

export type Tasks = typeof tasks;

answerTasks(tasks, loadModem);
