<!-- @component Shows a page unless it cannot use the device, and then says why. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { shareConditions } from '../charts/export/conditions';
  import type { Catalogue } from '../figures/catalogue';
  import { megahertz } from '../format/numbers';
  import Notice from '../ui/Notice.svelte';
  import PageHeading from '../ui/PageHeading.svelte';
  import StaleLink from '../ui/StaleLink.svelte';
  import { deviceConditions } from './conditions';
  import { device } from './device.svelte';

  interface Props {
    catalogue: Catalogue;
    /** Absent for a page that does not follow the device. */
    takes?: 'powered' | 'simulated' | 'any';
    takesOwnChip?: boolean;
    children: Snippet;
  }
  let { catalogue, takes, takesOwnChip, children }: Props = $props();

  const refusal = $derived(takes && catalogue.clockRefusal(device.place));
  shareConditions(() => (takes ? deviceConditions(catalogue, device) : {}));
</script>

{#if takes}<StaleLink stale={device.stale} />{/if}
{#if refusal}
  <PageHeading title="No figures at this clock" />
  <Notice tone="warn">
    {refusal}
    <button type="button" class="quiet" onclick={() => device.set({ mhz: null })}>
      Use {megahertz(catalogue.place(device.place.target).mhz)}
    </button>
  </Notice>
{:else if takes && !takesOwnChip && catalogue.ownChip(device.place.target)}
  <PageHeading title="This page needs a shipped chip or a core" />
  <Notice tone="warn" help="how-to/own-chip#see-it-in-the-dashboard">
    Only Compare and Choose show a chip from a file of your own.
    <button type="button" class="quiet" onclick={() => device.set({ target: device.place.core })}>
      Use the bare {catalogue.targetTitle(device.place.core)}
    </button>
  </Notice>
{:else if takes && takes !== 'any' && !device.isSimulated}
  {const { name, title } = $derived(catalogue.simulated[0]!)}
  <PageHeading title="This page needs a chip or a core" />
  <Notice tone="warn">
    The host has no stated memory or current. Choose a microcontroller above.
    <button type="button" class="quiet" onclick={() => device.set({ target: name })}>
      Use the {title}
    </button>
  </Notice>
{:else if takes === 'powered' && !device.supply}
  <PageHeading title="This page needs a current" />
  <Notice tone="warn">
    No chip here has the {catalogue.targetTitle(device.place.target)} core. Give its supply and its active
    current above.
  </Notice>
{:else}
  {@render children()}
{/if}
