/**
 * Runs `load` again whenever what it reads before its first `await` changes, and keeps the last
 * value on show meanwhile. An answer that a newer request has overtaken is dropped.
 */
export function latest<T>(load: () => Promise<T>) {
  let value = $state.raw<T>();
  let error = $state<string>();

  $effect(() => {
    let current = true;
    load().then(
      (loaded) => current && ([value, error] = [loaded, undefined]),
      (failure: Error) => current && ([value, error] = [undefined, failure.message]),
    );
    return () => (current = false);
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
