<!-- @component The first screen: what each scheme costs, four ways. -->
<script lang="ts">
  import { api } from '../../api/api';
  import Loaded from '../../api/Loaded.svelte';
  import { resource } from '../../api/resource.svelte';
  import type { Catalogue } from '../../figures/catalogue';
  import Notice from '../../ui/Notice.svelte';
  import PageHeading from '../../ui/PageHeading.svelte';
  import StaleLink from '../../ui/StaleLink.svelte';
  import { route } from '../../url/route.svelte';
  import { viewState } from '../../url/view-state.svelte';
  import RunningJobs from '../jobs/RunningJobs.svelte';
  import ByCore from './ByCore.svelte';
  import ByLength from './ByLength.svelte';
  import { Comparison } from './comparison';
  import { conditionsOf, type Conditions } from './conditions';
  import Filters from './Filters.svelte';
  import Ranking from './Ranking.svelte';
  import SpeedAndSize from './SpeedAndSize.svelte';
  import { paramsFor } from './state';

  let { catalogue }: { catalogue: Catalogue } = $props();

  const view = viewState(() => paramsFor(catalogue, route.query));
  // As text, so that a change of metric or scale fetches nothing.
  const wanted = $derived(JSON.stringify(conditionsOf(view.values)));

  const loaded = resource(async () => {
    const conditions: Conditions = JSON.parse(wanted);
    const { kind, operation, target, bytes, ad, opt } = conditions;
    const common = { kind, operation, ad_bytes: ad, opt };
    const [atLength, onCore, published] = await Promise.all([
      api.figures({ ...common, message_bytes: bytes ?? undefined }),
      api.figures({ ...common, target }),
      api.published(),
    ]);
    return { conditions, atLength, onCore, published };
  });

  const parts = $derived(catalogue.parts.filter(({ target }) => target === view.values.target));
</script>

<PageHeading title="What does a cipher cost on a small device?">
  <span class="wide-only">
    Cycles, flash and RAM from simulated cores. Each binary passed known answers before it was
    timed.
  </span>
</PageHeading>
<StaleLink stale={view.stale} />
<Filters {catalogue} {view} measured={loaded.value?.onCore.figures ?? []} />
<RunningJobs />

<Loaded from={loaded} what="the figures">
  {#snippet children(value)}
    {const comparison = $derived(new Comparison(catalogue, value, view.values))}
    {#if value.atLength.truncated || value.onCore.truncated}
      <Notice tone="warn">
        More figures match than the server sends at once, so some are left out.
      </Notice>
    {/if}
    {#if comparison.metric.clocked && !catalogue.cores.some(({ name }) => name === value.conditions.target)}
      <Notice tone="warn">The host runs at its own clock, so a time at another says little.</Notice>
    {:else if comparison.metric.clocked}
      {#each catalogue.clockCaveats(parts, view.values.mhz) as caveat (caveat)}
        <Notice tone="warn">{caveat}</Notice>
      {/each}
    {/if}
    <Ranking {comparison} {view} />
    <div class="columns">
      {#if value.conditions.bytes !== null}<ByLength {comparison} {view} />{/if}
      <SpeedAndSize {comparison} {view} />
    </div>
    <ByCore {comparison} {view} />
  {/snippet}
</Loaded>
