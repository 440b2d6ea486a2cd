<!-- @component Every implementation that fits the chip, by the energy of one message. -->
<script lang="ts">
  import type { Point } from '../../api/types';
  import ChartCard from '../../charts/ChartCard.svelte';
  import RankedBars from '../../charts/RankedBars.svelte';
  import { tableOf } from '../../charts/table';
  import { packet } from '../../device/conditions';
  import { device } from '../../device/device.svelte';
  import OtherLengths from '../../device/OtherLengths.svelte';
  import type { CardProps } from '../../energy/cards';
  import { poweredTitle } from '../../energy/powered';
  import { energy } from '../../device/supply';
  import { checkColumn, withCheck } from '../../figures/checked';
  import { fitsPart } from '../../figures/fit';
  import { kindOptions } from '../../figures/kinds';
  import { jobAt } from '../../figures/place';
  import { buildOf, implementationsOn, lengthRefusal } from '../../figures/schemes';
  import { isSameBuild } from '../../figures/series';
  import { soundAndBroken, soundFirst, standingColumn, withStanding } from '../../figures/standing';
  import { count } from '../../format/numbers';
  import MeasureButton from '../../jobs/MeasureButton.svelte';
  import Empty from '../../ui/Empty.svelte';
  import Select from '../../ui/Select.svelte';
  import { href } from '../../url/href';
  import type { ViewState } from '../../url/view-state.svelte';
  import type { Values } from './state';

  let {
    catalogue,
    place,
    part,
    supply,
    figures,
    tooLarge,
    view,
  }: CardProps & { view: ViewState<Values> } = $props();

  const kind = $derived(view.values.kind);
  const operation = $derived(catalogue.ofKind(kind)[0]!.operations[0]!);
  const ofKind = $derived(
    figures.filter(
      (it) => it.kind === kind && it.operation === operation && catalogue.isPlain(it, kind),
    ),
  );
  /** Null for a block cipher or a permutation, which has a length of its own. */
  const bytes = $derived(catalogue.operation(kind, operation)!.fixed_length ? null : device.bytes);
  const isPublicKey = $derived(catalogue.kind(kind)!.is_public_key);
  const isWanted = (it: Point) => bytes === null || it.message_bytes === bytes;
  const work = $derived(bytes === null ? 'one call' : count(bytes, 'byte'));
  const rows = $derived(
    ofKind
      .filter((it) => isWanted(it) && fitsPart(it, part))
      .map((it) => {
        const joules = it.cycles * supply.joulesPerCycle;
        const length = isPublicKey ? 0 : (bytes ?? catalogue.scheme(it.scheme)!.output_bytes);
        return { it, joules, perByte: length ? joules / length : null };
      })
      .sort((a, b) => a.joules - b.joules),
  );
  const bars = $derived(
    rows.map(({ it, joules, perByte }) =>
      withStanding(
        withCheck(
          {
            label: catalogue.title(it.scheme),
            detail: catalogue.build(it),
            colour: catalogue.colour(it.scheme),
            accuracy: it.accuracy,
            description:
              `${catalogue.name(it)}: about ${energy(joules)}` +
              (perByte ? `, or ${energy(perByte)} a byte` : ''),
            href: href(`result/${it.id}`),
            value: joules,
            text: energy(joules),
          },
          it,
        ),
        catalogue,
        it.scheme,
      ),
    ),
  );
  const table = $derived(
    tableOf(
      soundFirst(catalogue, rows, ({ it }) => it.scheme),
      {
        Implementation: ({ it }) => catalogue.name(it),
        ...standingColumn<{ it: Point }>(catalogue, ({ it }) => it.scheme),
        Cycles: ({ it }) => it.cycles,
        Accuracy: ({ it }) => it.accuracy,
        ...checkColumn(rows, ({ it }) => it),
        'Estimated energy (µJ)': ({ joules }) => 1e6 * joules,
        'Per byte (nJ)': ({ perByte }) => perByte && 1e9 * perByte,
      },
    ),
  );
  const settled = $derived(
    [...figures, ...tooLarge].filter(
      (it) => it.operation === operation && isWanted(it) && catalogue.isPlain(it, kind),
    ),
  );
  const unmeasured = $derived(
    catalogue
      .ofKind(kind)
      .filter((scheme) => !lengthRefusal(scheme, bytes))
      .flatMap((scheme) =>
        implementationsOn(scheme, place.target, operation).map((it) => buildOf(scheme, it)),
      )
      .filter((build) => !settled.some((it) => isSameBuild(it, build))),
  );
</script>

<ChartCard
  name="energy"
  title="Energy per message"
  note="All that fits with {work}, key set-up included, on the {poweredTitle(catalogue, {
    place,
    part,
  })}."
  {table}
  conditions={packet(bytes)}
  {view}
>
  {#snippet controls()}
    <Select
      label="Kind"
      value={kind}
      options={kindOptions(catalogue.chartedKinds)}
      onchange={(value) => view.set({ kind: value })}
    />
  {/snippet}
  <RankedBars
    label="Energy per message"
    groups={soundAndBroken(bars)}
    scale="linear"
    tickText={energy}
  />
  {#snippet empty()}<Empty title="Nothing that fits is measured at this length">
      {#if bytes !== null}<OtherLengths figures={ofKind} />{/if}
    </Empty>{/snippet}
  {#snippet footer()}
    {#if unmeasured.length}
      <p class="small muted">
        {count(unmeasured.length, 'implementation has', 'implementations have')} no figure here.
        <MeasureButton
          label={bytes === null ? 'Measure them' : `Measure at ${work}`}
          requests={catalogue.requests(
            { ...jobAt(place), operation, message_bytes: [bytes ?? 0] },
            unmeasured,
          )}
        />
      </p>
    {/if}
  {/snippet}
</ChartCard>
