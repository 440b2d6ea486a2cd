import { onDestroy } from 'svelte';
import type { Progress } from './known-answers';
import type { Reply, Request, Tasks } from './worker';

/** A component's own Web Worker, so that a long task holds up no other part of the page. */
export class CipherWorker {
  #worker?: Worker;

  constructor() {
    onDestroy(() => this.stop());
  }

  run<Task extends keyof Tasks>(
    scheme: string,
    task: Task,
    values: Parameters<Tasks[Task]>,
    progress?: Progress,
  ): Promise<Awaited<ReturnType<Tasks[Task]>>> {
    const worker = (this.#worker ??= new Worker(new URL('./worker.ts', import.meta.url), {
      type: 'module',
    }));
    const { port1, port2 } = new MessageChannel();
    return new Promise((resolve, reject) => {
      const fail = () => {
        this.stop();
        reject(new Error('The ciphers could not be started. Reload the page to try again.'));
      };
      worker.addEventListener('error', fail);
      port1.onmessage = ({ data }: MessageEvent<Reply>) => {
        if ('progress' in data) return progress?.(data.progress);
        worker.removeEventListener('error', fail);
        port1.close();
        if ('error' in data) reject(new Error(data.error));
        else resolve(data.result as Awaited<ReturnType<Tasks[Task]>>);
      };
      worker.postMessage({ scheme, task, values } satisfies Request, [port2]);
    });
  }

  /** Abandons whatever is running. The next task starts a new worker. */
  stop() {
    this.#worker?.terminate();
    this.#worker = undefined;
  }
}
