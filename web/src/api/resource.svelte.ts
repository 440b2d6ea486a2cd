import { Unreachable } from './http';
import { live } from './live.svelte';

export interface Resource<T> {
  readonly value: T | undefined;
  readonly error: string | undefined;
}

/**
 * Data from the server, fetched again when what `load` reads changes, or the server's data does.
 * While the server is away, the last answer stays on show.
 */
export function resource<T>(load: () => Promise<T>): Resource<T> {
  let value = $state.raw<T>();
  let error = $state<string>();
  let [asked, answered, shown] = [0, 0, ''];

  $effect(() => {
    void live.changes;
    const turn = ++asked;
    // Any answer newer than the one on show counts, so a slow server still gets its word in.
    const isNews = () => turn > answered && Boolean((answered = turn));
    load().then(
      (loaded) => {
        if (!isNews()) return;
        // An unchanged answer redraws nothing.
        const text = JSON.stringify(loaded);
        if (text !== shown) [value, shown] = [loaded, text];
        error = undefined;
      },
      (failure: Error) => {
        if (!isNews()) return;
        error = failure.message;
        if (failure instanceof Unreachable) live.online = false;
        else [value, shown] = [undefined, ''];
      },
    );
  });

  return {
    get value() {
      return value;
    },
    get error() {
      return error;
    },
  };
}
