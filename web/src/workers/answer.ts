/** The inside of a Web Worker whose other end is a `TaskWorker`. */

export type Progress = (fraction: number) => void;
export type Reply = { progress: number } | { result: unknown } | { error: string };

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
