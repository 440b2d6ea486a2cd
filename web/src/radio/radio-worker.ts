import { TaskWorker } from '../workers/task-worker';
import type { Request, Tasks } from './worker';

export class RadioWorker extends TaskWorker<Request> {
  constructor() {
    super(
      () => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
      'The modem',
    );
  }

  run<Task extends keyof Tasks>(
    task: Task,
    ...values: Parameters<Tasks[Task]>
  ): Promise<Awaited<ReturnType<Tasks[Task]>>> {
    return this.ask({ task, values });
  }
}
