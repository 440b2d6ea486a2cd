import { TableWorker } from '../workers/task-worker';
import type { Tasks } from './worker';

export class RadioWorker extends TableWorker<Tasks> {
  constructor() {
    super(
      () => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
      'The modem',
    );
  }
}
