/** Runs the ciphers off the page's thread. `CipherWorker` is its other end. */
import { answer, type Progress } from '../workers/answer';
import { checkVectors } from './check-vectors';
import type { Cipher } from './cipher';
import { bytesPerSecond, diffusion } from './experiments';
import { readVectors, refuseOversized, withText } from './files/vector-file';
import { judged, runKnownAnswers } from './known-answers';
import { cipherNamed, machineNamed } from './load';
import { checkAcvp } from './public-key/check-file';
import type { PublicKeyMachine } from './public-key/machine';
import { knownAnswerText, validInputs } from './public-key/records';
import { publicKeyScheme } from './public-key/scheme';
import { SCHEMES } from './scheme';
import { isOfItsKind } from './suiting';
import type { Inputs } from './vector';

async function contentOf(file: File): Promise<Uint8Array> {
  refuseOversized(file.size, file.name);
  const content = await file.arrayBuffer().catch(() => {
    throw new Error(`${file.name} cannot be read. Is it a folder, or has it changed?`);
  });
  return new Uint8Array(content);
}

const tasksOn = (cipher: Cipher, progress: Progress) => ({
  knownAnswers: () => runKnownAnswers(cipher, progress),
  compute: (inputs: Inputs) => cipher.compute(inputs),
  decrypt: (inputs: Inputs, sealed: Uint8Array) => cipher.decrypt(inputs, sealed),
  diffusion: (bit: number) => diffusion(cipher, bit),
  bytesPerSecond: (messageBytes: number) => bytesPerSecond(cipher, messageBytes),
  async checkFile(file: File) {
    const vectors = readVectors(await contentOf(file), file.name);
    const others = SCHEMES.filter(
      (other) => other !== cipher.scheme && isOfItsKind(other, vectors[0]!),
    );
    const loadOthers = () => Promise.all(others.map((other) => cipherNamed(other.name)));
    return checkVectors(cipher, vectors, loadOthers, progress);
  },
});

const publicKeyTasksOn = (machine: PublicKeyMachine, progress: Progress) => ({
  knownAnswers: () => judged(machine.scheme.vectors, () => knownAnswerText(machine, progress)),
  validInputs: (operation: string) => validInputs(machine, operation),
  run: (operation: string, inputs: Inputs) => machine.run(operation, inputs),
  checkFile: async (file: File) =>
    withText(await contentOf(file), file.name, (text) => checkAcvp(machine, text, progress)),
});

/** A scheme has those of one of the two. */
export type Tasks = ReturnType<typeof tasksOn> & ReturnType<typeof publicKeyTasksOn>;
export type Request = { scheme: string; task: keyof Tasks; values: unknown[] };

answer<Request>(async ({ scheme, task, values }, progress) => {
  const tasks = publicKeyScheme(scheme)
    ? publicKeyTasksOn(await machineNamed(scheme), progress)
    : tasksOn(await cipherNamed(scheme), progress);
  return ((tasks as Tasks)[task] as (...values: unknown[]) => unknown)(...values);
});
