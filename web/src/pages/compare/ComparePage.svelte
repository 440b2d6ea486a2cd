<!-- @component The first screen: what each scheme costs, on a chip or a bare core. -->
<script lang="ts">
  import { api } from '../../api/api';
  import Loaded from '../../api/Loaded.svelte';
  import { resource } from '../../api/resource.svelte';
  import { shareConditions } from '../../charts/export/conditions';
  import { packet } from '../../device/conditions';
  import { device } from '../../device/device.svelte';
  import type { Catalogue } from '../../figures/catalogue';
  import { isUnconfirmed } from '../../figures/checked';
  import { filterAt } from '../../figures/place';
  import FillingFigures from '../../jobs/FillingFigures.svelte';
  import AfterPaint from '../../ui/AfterPaint.svelte';
  import Notice from '../../ui/Notice.svelte';
  import PageHeading from '../../ui/PageHeading.svelte';
  import StaleLink from '../../ui/StaleLink.svelte';
  import { route } from '../../url/route.svelte';
  import { viewState } from '../../url/view-state.svelte';
  import ByLength from './ByLength.svelte';
  import ByTarget from './ByTarget.svelte';
  import { Comparison } from './comparison';
  import { conditionsOf, type Conditions } from './conditions';
  import Filters from './Filters.svelte';
  import Ranking from './Ranking.svelte';
  import SpeedAndSize from './SpeedAndSize.svelte';
  import { paramsFor } from './state';

  let { catalogue }: { catalogue: Catalogue } = $props();

  const view = viewState(() => paramsFor(catalogue, route.query));
  const place = $derived(device.place);
  const ANYWHERE = { target: '', core: '', mhz: 0 };

  // These are text, so that only a real change fetches anything.
  const wanted = $derived(
    JSON.stringify({ ...conditionsOf(catalogue, view.values, device), ...ANYWHERE }),
  );
  const atLength = resource(() => load(JSON.parse(wanted)));
  // The larger answer waits for the smaller, which is the one that the first chart needs.
  const shown = $derived(atLength.value?.conditions);
  const wantedLines = $derived(
    shown?.bytes == null ? '' : JSON.stringify({ ...shown, ...place, bytes: null }),
  );
  const onCore = resource(async () => (wantedLines ? load(JSON.parse(wantedLines)) : null));

  async function load(conditions: Conditions) {
    const { kind, operation, target, bytes, ad, output, opt } = conditions;
    const [answer, published] = await Promise.all([
      api.figures({
        kind,
        operation,
        opt,
        ad_bytes: ad,
        output_bytes: output,
        ...(target && filterAt(conditions)),
        message_bytes: bytes ?? undefined,
      }),
      api.published(),
    ]);
    // Each answer is compared with the last as text, so it keeps only the rows that it can use.
    const figures = published.figures.filter(
      (it) => it.operation === operation && (bytes === null || it.message_bytes === bytes),
    );
    return { conditions, answer, published: { ...published, figures } };
  }

  shareConditions(() => packet(shown?.bytes ?? null));

  const hasUnconfirmed = $derived(atLength.value?.answer.figures.some(isUnconfirmed));
  const caveat = $derived(
    catalogue.target(place.target)!.accuracy === 'timed'
      ? 'The host runs at its own clock, so a time at another says little.'
      : catalogue.clockCaveat(place, device.part),
  );
</script>

<PageHeading title="What does a cipher cost on a small device?">
  <span class="wide-only">
    Cycles, flash and RAM from simulated chips and cores. Each binary passed known answers before it
    was timed{hasUnconfirmed ? ', but for those marked † or ‡' : ''}.
  </span>
</PageHeading>
<StaleLink stale={view.stale} />
<Filters {catalogue} {view} />
<FillingFigures isShipped={Boolean(catalogue.shipped(device.place.target))} />

<Loaded from={atLength} what="the figures">
  {#snippet children(value)}
    {const comparison = $derived(
      new Comparison(
        catalogue,
        { ...value, conditions: { ...value.conditions, ...place } },
        view.values,
      ),
    )}
    {#if value.answer.truncated || onCore.value?.answer.truncated}
      <Notice tone="warn">
        More figures match than the server sends at once, so some are left out.
      </Notice>
    {/if}
    {#if comparison.metric.clocked && caveat}<Notice tone="warn">{caveat}</Notice>{/if}
    <Ranking {comparison} {view} atOtherLengths={onCore.value?.answer.figures ?? []} />
    <AfterPaint value={comparison}>
      {#snippet children(comparison)}
        <div class="columns">
          {#if comparison.conditions.bytes !== null}
            <Loaded from={onCore} what="the other lengths">
              {#snippet children(lines)}
                {#if lines}<ByLength
                    comparison={new Comparison(catalogue, lines, view.values)}
                    {view}
                  />{/if}
              {/snippet}
            </Loaded>
          {/if}
          <SpeedAndSize {comparison} {view} />
        </div>
        {const family = $derived(comparison.coreAndChips())}
        {#if family.length > 1}
          <ByTarget
            name="by-chip"
            title="The {catalogue.targetTitle(place.core)} beside its chips"
            places={family}
            {comparison}
            {view}
          />
        {/if}
        <ByTarget
          name="by-core"
          title="On every core"
          places={comparison.everyCore()}
          {comparison}
          {view}
        />
      {/snippet}
    </AfterPaint>
  {/snippet}
</Loaded>
