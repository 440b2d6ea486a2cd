<!-- @component What it costs to get from nothing to a protected message. -->
<script lang="ts">
  import type { Catalogue } from '../../figures/catalogue';
  import PageHeading from '../../ui/PageHeading.svelte';
  import Segmented from '../../ui/Segmented.svelte';
  import StaleLink from '../../ui/StaleLink.svelte';
  import { viewState } from '../../url/view-state.svelte';
  import LiveHandshake from './LiveHandshake.svelte';
  import Measured from './Measured.svelte';
  import { paramsFor, type Values } from './state';

  let { catalogue }: { catalogue: Catalogue } = $props();

  const params = $derived(paramsFor(catalogue));
  const view = viewState<Values>(() => params);
</script>

<div class="row spread">
  <PageHeading title="From nothing to a protected message">
    These handshakes are <strong>benchmark workloads, not protocols to deploy</strong>.
  </PageHeading>
  <Segmented
    label="Mode"
    value={view.values.mode}
    options={[
      { value: 'measured', label: 'On the cores' },
      { value: 'live', label: 'Live in the browser' },
    ]}
    onchange={(mode) => view.set({ mode, frame: null })}
  />
</div>
<StaleLink stale={view.stale} />

{#if view.values.mode === 'live'}
  <LiveHandshake {view} {params} />
{:else}
  <Measured {catalogue} {view} {params} />
{/if}
