/** Something that the user sets off: whether it is under way, and why it failed if it did. */
export function action() {
  const state = $state({
    busy: false,
    problem: '',
    async run(work: () => Promise<unknown>) {
      [state.busy, state.problem] = [true, ''];
      try {
        await work();
      } catch (error) {
        state.problem = (error as Error).message;
      }
      state.busy = false;
    },
  });
  return state;
}
