/** Lets background work wait while a slider moves: on two cores it would starve the page. */
export class Quiet {
  #from = 0;

  constructor(private readonly afterMs: number) {}

  disturb() {
    this.#from = performance.now() + this.afterMs;
  }

  async wait() {
    while (performance.now() < this.#from) {
      await new Promise((resolve) => setTimeout(resolve, this.#from - performance.now()));
    }
  }
}
