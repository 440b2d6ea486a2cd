/** Kinds of scheme, as a choice on a page. */
import type { Kind } from '../api/types';
import { oneOf } from '../url/query';

/** The first is the default. */
export const kindParam = (kinds: Kind[]) =>
  oneOf(
    kinds.map(({ name }) => name),
    kinds[0]!.name,
  );

export const kindOptions = (kinds: Kind[]) =>
  kinds.map(({ name, title }) => ({ value: name, label: title }));
