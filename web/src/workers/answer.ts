/** The inside of a Web Worker whose other end is a `TaskWorker`. */

export type Progress = (fraction: number) => void;
export type Reply = { progress: number } | { result: unknown } | { error: string };

/** Functions by name, whose arguments and results can cross between threads. */
export type TaskTable = Record<string, (...values: never[]) => unknown>;
export type TaskCall = { task: string; values: unknown[] };

export function answer<Request>(work: (request: Request, progress: Progress) => Promise<unknown>) {
  addEventListener('message', async ({ data, ports: [port] }: MessageEvent<Request>) => {
    const reply = (message: Reply) => port!.postMessage(message);
    let reported = 0;
    const progress = (fraction: number) => {
      if (fraction >= reported + 0.04) reply({ progress: (reported = fraction) });
    };
    try {
      reply({ result: await work(data, progress) });
    } catch (error) {
      reply({ error: (error as Error).message });
    }
  });
}

/** Answers a `TableWorker`. Each task waits for `prepare`. */
export function answerTasks(tasks: TaskTable, prepare: () => Promise<unknown>) {
  answer<TaskCall>(async ({ task, values }) => {
    await prepare();
    return tasks[task]!(...(values as never[]));
  });
}
