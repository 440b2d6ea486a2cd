/** True in the files of `featherbench export --site`, which have no server behind them. */
export const IS_STATIC =
  document.querySelector('meta[name="featherbench-mode"]')?.getAttribute('content') === 'static';
