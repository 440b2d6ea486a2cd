/** Runs the ciphers off the page's thread. `CipherWorker` is its other end. */
import { checkVectors } from './check-vectors';
import { Cipher } from './cipher';
import { bytesPerSecond, diffusion } from './experiments';
import { runKnownAnswers, type Progress } from './known-answers';
import { SCHEMES } from './scheme';
import type { Inputs } from './vector';
import { readVectors, refuseOversized } from './vector-file';

const addresses = import.meta.glob<string>('../../../wasm/dist/ciphers/*.wasm', {
  eager: true,
  query: '?url',
  import: 'default',
});
const loaded = new Map<string, Cipher>();

async function cipherNamed(name: string): Promise<Cipher> {
  if (!loaded.has(name)) {
    const scheme = SCHEMES.find((scheme) => scheme.name === name)!;
    const response = await fetch(addresses[`../../../wasm/dist/ciphers/${name}.wasm`]!).catch(
      () => null,
    );
    if (!response?.ok) throw new Error(`The code of ${scheme.title} could not be loaded.`);
    loaded.set(name, await Cipher.load(scheme, await response.arrayBuffer()));
  }
  return loaded.get(name)!;
}

const tasksOn = (cipher: Cipher, progress: Progress) => ({
  knownAnswers: () => runKnownAnswers(cipher, progress),
  compute: (inputs: Inputs) => cipher.compute(inputs),
  decrypt: (inputs: Inputs, sealed: Uint8Array) => cipher.decrypt(inputs, sealed),
  diffusion: (bit: number) => diffusion(cipher, bit),
  bytesPerSecond: (messageBytes: number) => bytesPerSecond(cipher, messageBytes),
  async checkFile(file: File) {
    refuseOversized(file.size, file.name);
    const content = await file.arrayBuffer().catch(() => {
      throw new Error(`${file.name} cannot be read. Is it a folder, or has it changed?`);
    });
    const vectors = readVectors(new Uint8Array(content), file.name);
    const others = SCHEMES.filter(
      (other) => other !== cipher.scheme && other.kind === vectors[0]!.kind,
    );
    const loadOthers = () => Promise.all(others.map((other) => cipherNamed(other.name)));
    return checkVectors(cipher, vectors, loadOthers, progress);
  },
});

export type Tasks = ReturnType<typeof tasksOn>;
export type Request = { scheme: string; task: keyof Tasks; values: unknown[] };
export type Reply = { progress: number } | { result: unknown } | { error: string };

addEventListener('message', async ({ data, ports: [port] }: MessageEvent<Request>) => {
  const reply = (message: Reply) => port!.postMessage(message);
  let reported = 0;
  const progress = (fraction: number) => {
    if (fraction >= reported + 0.04) reply({ progress: (reported = fraction) });
  };
  try {
    const task = tasksOn(await cipherNamed(data.scheme), progress)[data.task];
    reply({ result: await (task as (...values: unknown[]) => unknown)(...data.values) });
  } catch (error) {
    reply({ error: (error as Error).message });
  }
});
