<!-- @component Each scheme's best implementation on each of some targets, as a ratio to a baseline's. -->
<script lang="ts">
  import { IS_STATIC } from '../../api/mode';
  import ChartCard from '../../charts/ChartCard.svelte';
  import HeatMap from '../../charts/HeatMap.svelte';
  import { signed, type HeatCell } from '../../charts/marks';
  import { tableOf } from '../../charts/table';
  import { checkColumn } from '../../figures/checked';
  import { firstLine, REASONS } from '../../figures/gaps';
  import { rank } from '../../figures/metrics';
  import ModelErrors from '../../figures/ModelErrors.svelte';
  import { isAt, isOnChip, jobAt, type Place } from '../../figures/place';
  import { lengthRefusal, type Scheme } from '../../figures/schemes';
  import { aboutLink, BROKEN, standingColumn } from '../../figures/standing';
  import { figure, megahertz } from '../../format/numbers';
  import { jobFormLink } from '../../jobs/link';
  import Empty from '../../ui/Empty.svelte';
  import Select from '../../ui/Select.svelte';
  import { linkTo, type Comparison } from './comparison';
  import { requestFor, workOf } from './conditions';
  import type { View } from './state';

  interface Props {
    name: string;
    title: string;
    /** The first is a bare core, whose clock holds for all that are. */
    places: Place[];
    comparison: Comparison;
    view: View;
  }
  let { name, title, places, comparison, view }: Props = $props();

  const { catalogue, conditions, metric, schemes } = $derived(comparison);
  const hasChips = $derived(places.some(isOnChip));
  const figures = $derived(
    comparison.figures.filter((it) => places.some((place) => isAt(it, place))),
  );
  const clockOf = (place: Place) => (metric.clocked || isOnChip(place) ? place.mhz : null);
  const ranked = $derived(rank(figures, metric, places[0]!.mhz));
  const best = (scheme: Scheme | undefined, place: Place) =>
    ranked.find(({ item }) => item.scheme === scheme?.name && isAt(item, place));
  const baseline = $derived(
    schemes.find(({ name }) => name === view.values.baseline) ??
      schemes.find(({ name }) => comparison.figures.some(({ scheme }) => scheme === name)) ??
      schemes[0],
  );

  function entry(scheme: Scheme, place: Place) {
    const [own, base] = [best(scheme, place), best(baseline, place)];
    const all = own ? [] : comparison.missing(scheme, place);
    // That somebody's upload failed says nothing of a scheme that has code of ours.
    const missing = all.some((it) => !it.upload_id) ? all.filter((it) => !it.upload_id) : all;
    const gap = missing.find(({ reason }) => reason !== 'not-measured') ?? missing[0];
    const ratio = own && base?.value ? own.value / base.value : null;
    // The catalogue does not say what a real board is offered.
    const otherwise = catalogue.target(place.target) ? 'not-for-this-core' : 'not-measured';
    return {
      scheme,
      place,
      own,
      ratio,
      gap,
      reason: own ? null : REASONS[gap?.reason ?? otherwise],
    };
  }

  type Entry = ReturnType<typeof entry>;

  /** Among the sound schemes that have a figure at the same place. */
  function position({ scheme, own, place }: Entry): number | null {
    const sign = metric.higherIsBetter ? -1 : 1;
    const isAhead = (it: Entry) =>
      isAt(it.place, place) &&
      it.scheme.standing !== 'broken' &&
      it.own &&
      sign * it.own.value < sign * own!.value;
    return own && scheme.standing !== 'broken' ? 1 + entries.flat().filter(isAhead).length : null;
  }

  function cell(it: Entry): HeatCell {
    const { scheme, place, own, ratio, gap, reason } = it;
    const where = catalogue.placeTitle(place);
    if (!own) {
      const [request] = catalogue.requests(
        { ...requestFor(conditions), ...jobAt(place) },
        comparison.builds(scheme, place.target),
      );
      const offered =
        request &&
        gap?.reason !== 'not-for-this-core' &&
        !gap?.refutes &&
        !lengthRefusal(scheme, conditions.bytes) &&
        !IS_STATIC;
      return {
        text: reason!,
        detail: offered ? 'Measure' : '',
        description: `${scheme.title} on the ${where}: ${reason}. ${firstLine(gap?.message ?? '')}`,
        href: offered ? jobFormLink(request) : undefined,
      };
    }
    const times = ratio === null ? 'no baseline' : `${figure(ratio)}×`;
    const rank = hasChips && position(it);
    const text = rank ? `#${rank} · ${times}` : times;
    return {
      ...comparison.mark(own.item, `${metric.text(own.value)} on the ${where}, ${text}`),
      text,
      detail: `${metric.text(own.value)} · ${catalogue.build(own.item)}`,
      ratio: ratio === null ? undefined : metric.higherIsBetter ? 1 / ratio : ratio,
    };
  }

  // A metric that these figures lack would pass for a missing measurement.
  const entries = $derived(
    ranked.length < figures.length
      ? []
      : schemes.map((scheme) => places.map((place) => entry(scheme, place))),
  );
  const rows = $derived(
    entries.map((row, i) => ({
      label: signed(schemes[i]!.title, schemes[i]!.standing === 'broken' ? BROKEN : undefined),
      about: aboutLink(catalogue, schemes[i]!.name),
      colour: catalogue.colour(schemes[i]!.name),
      cells: row.map(cell),
    })),
  );
  const table = $derived(
    tableOf(
      entries.flat(),
      {
        Scheme: ({ scheme }) => scheme.title,
        Target: ({ place }) => catalogue.targetTitle(place.target),
        ...standingColumn<Entry>(catalogue, ({ scheme }) => scheme.name),
        ...(places.some(clockOf) && { 'Clock (MHz)': ({ place }: Entry) => clockOf(place) }),
        Implementation: ({ own }) => (own ? catalogue.build(own.item) : null),
        Accuracy: ({ own }) => own?.item.accuracy ?? null,
        ...checkColumn(entries.flat(), ({ own }) => own?.item),
        [metric.heading]: ({ own }) => own?.value ?? null,
        [`Ratio to ${baseline?.title}`]: ({ ratio }) => ratio,
        ...(hasChips && { Rank: position }),
        Missing: ({ reason }) => reason,
      },
      ({ own }) => own && linkTo(own.item),
      ({ scheme }) => aboutLink(catalogue, scheme.name),
    ),
  );
  const columns = $derived(
    places.map((place) => ({
      title: catalogue.targetTitle(place.target),
      detail: [hasChips && !isOnChip(place) && 'no waits', clockOf(place) && megahertz(place.mhz)]
        .filter(Boolean)
        .join(', '),
    })),
  );
  const setting = $derived(
    comparison.setting(metric, metric.title + (metric.clocked ? ', estimated' : '')),
  );
</script>

<ChartCard
  {name}
  {title}
  note="{workOf(
    catalogue,
    conditions,
  )}. {setting}. Each scheme's best measured implementation, {hasChips
    ? 'with its rank and its'
    : 'as a'} ratio to {baseline?.title}'s in that column. Blue is better."
  {table}
  {view}
>
  <HeatMap label="Ratios by scheme and {hasChips ? 'chip' : 'core'}" {columns} {rows} />
  {#snippet empty()}<Empty title="Nothing to compare" />{/snippet}
  {#snippet footer()}
    <ModelErrors {catalogue} {places} />
    {#if baseline}
      <div class="row">
        <Select
          label="Baseline"
          value={baseline.name}
          options={schemes.map(({ name, title }) => ({ value: name, label: title }))}
          onchange={(baseline) => view.set({ baseline })}
        />
      </div>
    {/if}
  {/snippet}
</ChartCard>
