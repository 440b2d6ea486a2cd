import { onDestroy } from 'svelte';
import type { Progress, Reply, TaskCall, TaskTable } from './answer';

/** A component's own Web Worker, so that a long task holds up no other part of the page. */
export class TaskWorker<Request> {
  #worker?: Worker;

  constructor(
    private readonly start: () => Worker,
    private readonly what: string,
  ) {
    onDestroy(() => this.stop());
  }

  protected ask<Result>(request: Request, progress?: Progress): Promise<Result> {
    const worker = (this.#worker ??= this.start());
    const { port1, port2 } = new MessageChannel();
    return new Promise((resolve, reject) => {
      const fail = () => {
        this.stop();
        reject(new Error(`${this.what} could not be started. Reload the page to try again.`));
      };
      worker.addEventListener('error', fail);
      port1.onmessage = ({ data }: MessageEvent<Reply>) => {
        if ('progress' in data) return progress?.(data.progress);
        worker.removeEventListener('error', fail);
        port1.close();
        if ('error' in data) reject(new Error(data.error));
        else resolve(data.result as Result);
      };
      worker.postMessage(request, [port2]);
    });
  }

  /** Abandons whatever is running. The next task starts a new worker. */
  stop() {
    this.#worker?.terminate();
    this.#worker = undefined;
  }
}

/** A worker that offers a table of functions, through `answerTasks`. */
export class TableWorker<Tasks extends TaskTable> extends TaskWorker<TaskCall> {
  run<Task extends keyof Tasks & string>(
    task: Task,
    ...values: Parameters<Tasks[Task]>
  ): Promise<Awaited<ReturnType<Tasks[Task]>>> {
    return this.ask({ task, values });
  }
}
