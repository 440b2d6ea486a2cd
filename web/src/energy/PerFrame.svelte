<!-- @component The paper's second plot: a whole frame's protection against its payload. -->
<script lang="ts">
  import type { Point } from '../api/types';
  import ChartCard from '../charts/ChartCard.svelte';
  import LineChart from '../charts/LineChart.svelte';
  import { tableOf } from '../charts/table';
  import { deviceConditions } from '../device/conditions';
  import { energy } from '../device/supply';
  import { fitsPart } from '../figures/fit';
  import { keyedCycles } from '../figures/metrics';
  import { jobAt } from '../figures/place';
  import { inSeries } from '../figures/series';
  import { BROKEN, soundFirst, standingColumn } from '../figures/standing';
  import { count, percent } from '../format/numbers';
  import MeasureButton from '../jobs/MeasureButton.svelte';
  import Empty from '../ui/Empty.svelte';
  import { href } from '../url/href';
  import type { CardProps } from './cards';
  import { poweredTitle } from './powered';

  let { catalogue, place, part, supply, figures, tooLarge, view }: CardProps = $props();

  const HEADER_BYTES = 22;
  const PAYLOADS = [16, 64, 256, 576, 1024, 1500, 2312];
  const SCHEMES = ['aes128-ccm', 'aes128-gcm', 'hd-ccm'];

  const isFrame = (it: Point) =>
    SCHEMES.includes(it.scheme) &&
    it.implementation === 'fast' &&
    it.operation === 'encrypt' &&
    it.ad_bytes === HEADER_BYTES;
  const measured = $derived(figures.filter(isFrame));
  const settled = $derived(measured.length + tooLarge.filter(isFrame).length);
  const lines = $derived(
    inSeries(soundFirst(catalogue, measured, (it) => it.scheme).filter((it) => fitsPart(it, part))),
  );
  const series = $derived(
    lines.map((line) => {
      const { scheme, accuracy } = line[0]!;
      const caveat = catalogue.isBroken(scheme) ? BROKEN : undefined;
      const look = {
        label: catalogue.title(scheme),
        colour: catalogue.colour(scheme),
        accuracy,
        caveat,
      };
      const points = line.map((it) => {
        const joules = keyedCycles(it) * supply.joulesPerCycle;
        const description = `${look.label}: about ${energy(joules)} for ${count(it.message_bytes, 'byte')}`;
        const spot = { x: it.message_bytes, y: 1e6 * joules };
        return { ...look, ...spot, description, href: href(`result/${it.id}`) };
      });
      return { ...look, points };
    }),
  );
  const longest = $derived(lines.find((line) => line[0]!.scheme === 'hd-ccm')?.at(-1));
  const rival = $derived(
    measured.find((it) => it.scheme === SCHEMES[0] && it.message_bytes === longest?.message_bytes),
  );
  const table = $derived(
    tableOf(lines.flat(), {
      Scheme: (it) => catalogue.name(it),
      ...standingColumn<Point>(catalogue, (it) => it.scheme),
      'Payload bytes': (it) => it.message_bytes,
      'Cycles without set-up': keyedCycles,
      Accuracy: (it) => it.accuracy,
      'Estimated energy (µJ)': (it) => 1e6 * keyedCycles(it) * supply.joulesPerCycle,
    }),
  );
  const requests = $derived(
    catalogue.requests(
      { ...jobAt(place), message_bytes: PAYLOADS, ad_bytes: [HEADER_BYTES] },
      SCHEMES.map((scheme) => ({ scheme, implementation: 'fast' })),
    ),
  );
</script>

<ChartCard
  name="frames"
  title="Energy per frame"
  note="Encrypting a payload and authenticating it with its 22 header bytes, without key set-up, on the {poweredTitle(
    catalogue,
    { place, part },
  )}."
  {table}
  conditions={deviceConditions(catalogue, { place, part, supply })}
  {view}
>
  <LineChart
    label="Energy per frame against payload length"
    {series}
    xTitle="Payload (bytes)"
    yTitle="Estimated energy (µJ)"
    scale="linear"
  />
  {#snippet empty()}
    <Empty title={settled ? 'None of these fits the chip' : 'Not measured yet'} />
  {/snippet}
  {#snippet footer()}
    {#if longest && rival}
      <p class="small">
        At {count(longest.message_bytes, 'byte')} HD saves
        <strong>{percent(1 - keyedCycles(longest) / keyedCycles(rival))}</strong> of the frame's cycles,
        not 40%: AES still makes the CBC-MAC.
      </p>
    {/if}
    {#if lines.flat().length < settled}
      <p class="small muted">
        What does not fit the {part?.title ?? catalogue.targetTitle(place.target)} is left out.
      </p>
    {/if}
    {#if settled < SCHEMES.length * PAYLOADS.length}
      <div>
        <MeasureButton
          label={settled ? 'Measure the rest' : 'Measure 16 to 2,312 bytes'}
          {requests}
        />
      </div>
    {/if}
  {/snippet}
</ChartCard>
