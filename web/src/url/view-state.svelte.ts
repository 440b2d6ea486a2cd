import { readQuery, writeQuery, type Params } from './query';
import { route } from './route.svelte';

/** A page's state. The URL is its only store, so links and Back need no further work. */
export function viewState<Values>(params: () => Params<Values>) {
  const read = $derived(readQuery(params(), route.query));
  return {
    get values() {
      return read.values;
    },
    get stale() {
      return read.stale;
    },
    /** Use `replace` for typing and dragging, which should not fill the history. */
    set(change: Partial<Values>, options?: { replace?: boolean }) {
      route.setQuery(writeQuery(params(), { ...read.values, ...change }), options);
    },
  };
}

export type ViewState<Values> = ReturnType<typeof viewState<Values>>;
