<!-- @component The paper's first plot: one call of each cipher, over the bytes that it gives. -->
<script lang="ts">
  import ChartCard from '../charts/ChartCard.svelte';
  import RankedBars from '../charts/RankedBars.svelte';
  import { tableOf } from '../charts/table';
  import { deviceConditions } from '../device/conditions';
  import { energy } from '../device/supply';
  import { fitsPart } from '../figures/fit';
  import { keyedCycles } from '../figures/metrics';
  import { jobAt } from '../figures/place';
  import { isSameBuild } from '../figures/series';
  import { soundAndBroken, standingColumn, withStanding } from '../figures/standing';
  import { figure, percent } from '../format/numbers';
  import MeasureButton from '../jobs/MeasureButton.svelte';
  import Empty from '../ui/Empty.svelte';
  import { href } from '../url/href';
  import type { CardProps } from './cards';
  import { poweredTitle } from './powered';

  let { catalogue, place, part, supply, figures, tooLarge, view }: CardProps = $props();

  const BUILDS = ['aes128', 'rijndael256', 'hd'].map((scheme) => ({
    scheme,
    implementation: 'fast',
  }));

  const rows = $derived(
    BUILDS.flatMap(({ scheme, implementation }) =>
      figures
        .filter((it) => it.scheme === scheme && it.implementation === implementation)
        .filter((it) => it.operation === 'encrypt')
        .map((it) => ({ it, cycles: keyedCycles(it) / catalogue.scheme(scheme)!.output_bytes })),
    ),
  );
  const unfit = $derived(
    BUILDS.filter((build) =>
      tooLarge.some((it) => isSameBuild(it, build) && it.operation === 'encrypt'),
    ),
  );
  const cyclesOf = (scheme: string) => rows.find(({ it }) => it.scheme === scheme)?.cycles ?? NaN;
  const saving = $derived(1 - cyclesOf('hd') / cyclesOf('aes128'));
  const bars = $derived(
    rows.map(({ it, cycles }) => {
      const text = energy(cycles * supply.joulesPerCycle);
      const bar = {
        label: catalogue.title(it.scheme),
        detail: `${figure(cycles)} cycles`,
        colour: catalogue.colour(it.scheme),
        accuracy: it.accuracy,
        description: `${catalogue.name(it)}: about ${text} a keystream byte (${it.accuracy} cycles)`,
        href: href(`result/${it.id}`),
        value: cycles * supply.joulesPerCycle,
        text,
      };
      return withStanding(bar, catalogue, it.scheme);
    }),
  );
  const table = $derived(
    tableOf(rows, {
      Cipher: ({ it }) => catalogue.name(it),
      ...standingColumn<(typeof rows)[0]>(catalogue, ({ it }) => it.scheme),
      'Cycles a keystream byte': ({ cycles }) => cycles,
      Accuracy: ({ it }) => it.accuracy,
      'Estimated energy (nJ)': ({ cycles }) => 1e9 * cycles * supply.joulesPerCycle,
    }),
  );
</script>

<ChartCard
  name="keystream"
  title="Energy per keystream byte"
  note="One call without key set-up, over the 16, 32 or 36 bytes that it gives, on the {poweredTitle(
    catalogue,
    { place, part },
  )}. All three are tuned alike."
  {table}
  conditions={deviceConditions(catalogue, { place, part, supply })}
  {view}
>
  <RankedBars
    label="Energy per keystream byte"
    groups={soundAndBroken(bars)}
    scale="linear"
    tickText={energy}
  />
  {#snippet empty()}<Empty
      title={unfit.length ? 'None of these fits the chip' : 'Not measured yet'}
    />{/snippet}
  {#snippet footer()}
    {#if !Number.isNaN(saving)}
      <p class="small">
        HD takes <strong>{percent(saving)}</strong> fewer cycles a byte than AES-128 here. The paper
        measured about 40% less energy, on a Pentium 4 and an ARM board. HD is our completion of the
        paper, and it is <strong>broken</strong>.
      </p>
    {/if}
    {#if rows.some(({ it }) => !fitsPart(it, part))}
      <p class="small muted">
        This code does not fit the {part?.title ?? catalogue.targetTitle(place.target)}.
      </p>
    {/if}
    {#if unfit.length}
      <p class="small muted">
        What does not fit the {part?.title ?? catalogue.targetTitle(place.target)} is left out.
      </p>
    {/if}
    {#if rows.length + unfit.length < BUILDS.length}
      <div><MeasureButton requests={catalogue.requests(jobAt(place), BUILDS)} /></div>
    {/if}
  {/snippet}
</ChartCard>
