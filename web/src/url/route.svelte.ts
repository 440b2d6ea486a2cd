/** The current address, as reactive state. */

class Route {
  #fragment = $state(location.hash);
  #parts = $derived(/^#?\/?([^/?]*)\/?([^?]*)\??(.*)$/.exec(this.#fragment) ?? []);

  readonly page = $derived(this.#parts[1] ?? '');
  /** What follows the page's name, such as a result's id. */
  readonly subject = $derived(this.#parts[2] ?? '');
  readonly query = $derived(this.#parts[3] ?? '');

  constructor() {
    addEventListener('hashchange', () => (this.#fragment = location.hash));
  }

  go(fragment: string, { replace = false } = {}) {
    if (fragment === location.hash) return;
    history[replace ? 'replaceState' : 'pushState'](null, '', fragment);
    this.#fragment = location.hash;
  }

  setQuery(query: string, options?: { replace?: boolean }) {
    const path = [this.page, this.subject].filter(Boolean).join('/');
    this.go(`#/${path}${query && '?'}${query}`, options);
  }
}

export const route = new Route();
