/**
 * The one device: a chip or core, its clock, the packet length and the supply.
 *
 * The address is its only store, under the key `device`. `href` carries that key from page to
 * page, and `viewState` leaves it alone. A page reads `device.place`, `device.bytes` and
 * `device.supply`, and gets the bar that sets them through `device` in `pages/pages.ts`.
 */
import type { Catalogue } from '../figures/catalogue';
import type { Place } from '../figures/place';
import { queryText } from '../url/address';
import { carry, href } from '../url/href';
import { route } from '../url/route.svelte';
import { changed, readChoice, writeChoice, type Choice } from './choice';
import { HAD_OWN_DEVICE, upgraded } from './released';
import { statedSupply, supplyOf } from './supply';

/** Pages' own keys that describe the chip, and so go when it does. */
const OF_THE_CHIP = ['sleep', 'option'];

class Device {
  #source = $state<() => Catalogue | undefined>();
  // Pages are drawn only once the catalogue is there.
  #catalogue = $derived(this.#source?.() as Catalogue);
  #read = $derived(readChoice(this.#catalogue, route.device));
  // Each is derived apart, so that a new length does not fetch what depends on the place alone.
  #target = $derived(this.#read.choice.target);
  #mhz = $derived(this.#read.choice.mhz);

  /** As typed: null where the chip's own value holds. */
  readonly choice = $derived(this.#read.choice);
  /** What the address asked for in vain. */
  readonly stale = $derived(this.#read.stale);
  /** The target at its clock. It is the host only on pages that take `any` target. */
  readonly place: Place = $derived(this.#catalogue.place(this.#target, this.#mhz));
  /** The packet length. */
  readonly bytes = $derived(this.choice.bytes);
  /** Any but the host. */
  readonly isSimulated = $derived(this.#catalogue.target(this.#target)!.accuracy !== 'timed');
  /** Whose memory and current count: the chip itself, or one with this bare core, if any has it. */
  readonly part = $derived(
    this.#catalogue.part(this.choice.part) ?? this.#catalogue.partFor(this.#target),
  );
  readonly supply = $derived.by(() => {
    if (this.part) return supplyOf(this.part, this.place.mhz, this.choice);
    return this.isSimulated ? statedSupply(this.place.mhz, this.choice) : undefined;
  });

  /** Values that depend on the chip reset with it, unless `change` gives them too. */
  set(change: Partial<Choice>, options?: { replace?: boolean }) {
    const choice = changed(this.#catalogue, this.choice, change);
    // eslint-disable-next-line svelte/prefer-svelte-reactivity
    const query = new URLSearchParams(route.query);
    if (choice.target !== this.#target) OF_THE_CHIP.forEach((key) => query.delete(key));
    route.change({ device: writeChoice(choice), query: queryText(query) }, options);
  }

  /** As `href`, for the navigation: the device stays even if it was never chosen. */
  href(path: string): string {
    const mustSay = this.#catalogue && HAD_OWN_DEVICE.includes(path);
    return href(path, mustSay ? { device: writeChoice(this.choice) } : {});
  }

  /** The frame calls this once. */
  follow(catalogue: () => Catalogue | undefined) {
    this.#source = catalogue;
    route.upgrade = (address) => (this.#catalogue ? upgraded(this.#catalogue, address) : address);
    carry(() => route.device);
  }
}

export const device = new Device();
