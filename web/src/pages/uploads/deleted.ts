/** What this tab has deleted. The catalogue lists it until the server's next answer arrives. */
import { SvelteSet } from 'svelte/reactivity';
import type { Catalogue } from '../../figures/catalogue';

export const deleted = new SvelteSet<string>();

export const remainingUploads = (catalogue: Catalogue) =>
  catalogue.uploads.filter(({ id }) => !deleted.has(id));
