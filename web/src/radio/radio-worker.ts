import { onDestroy } from 'svelte';
import type { Reply, Request, Tasks } from './worker';

/** A component's own Web Worker with the modem in it. */
export class RadioWorker {
  #worker?: Worker;

  constructor() {
    onDestroy(() => this.#worker?.terminate());
  }

  run<Task extends keyof Tasks>(
    task: Task,
    ...values: Parameters<Tasks[Task]>
  ): Promise<Awaited<ReturnType<Tasks[Task]>>> {
    const worker = (this.#worker ??= new Worker(new URL('./worker.ts', import.meta.url), {
      type: 'module',
    }));
    const { port1, port2 } = new MessageChannel();
    return new Promise((resolve, reject) => {
      const fail = () => {
        this.#worker = undefined;
        reject(new Error('The modem could not be started. Reload the page to try again.'));
      };
      worker.addEventListener('error', fail);
      port1.onmessage = ({ data }: MessageEvent<Reply>) => {
        worker.removeEventListener('error', fail);
        port1.close();
        if ('error' in data) reject(new Error(data.error));
        else resolve(data.result as Awaited<ReturnType<Tasks[Task]>>);
      };
      worker.postMessage({ task, values } satisfies Request, [port2]);
    });
  }
}
