import type { Progress } from '../workers/answer';
import { TaskWorker } from '../workers/task-worker';
import type { Request, Tasks } from './worker';

export class CipherWorker extends TaskWorker<Request> {
  constructor() {
    super(
      () => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
      'The ciphers',
    );
  }

  run<Task extends keyof Tasks>(
    scheme: string,
    task: Task,
    values: Parameters<Tasks[Task]>,
    progress?: Progress,
  ): Promise<Awaited<ReturnType<Tasks[Task]>>> {
    return this.ask({ scheme, task, values }, progress);
  }
}
