<!-- @component The sweeps that jobs and the command line have stored, and a form for another. -->
<script lang="ts">
  import { line } from 'd3-shape';
  import { request } from '../../api/http';
  import Loaded from '../../api/Loaded.svelte';
  import { IS_STATIC } from '../../api/mode';
  import { resource } from '../../api/resource.svelte';
  import type { components } from '../../api/schema';
  import ChartCard from '../../charts/ChartCard.svelte';
  import { seriesColour } from '../../charts/palette';
  import { tableOf } from '../../charts/table';
  import type { Phy } from '../../radio/types';
  import CopyButton from '../../ui/CopyButton.svelte';
  import Select from '../../ui/Select.svelte';
  import Graph from './Graph.svelte';
  import type { View } from './state';
  import SweepForm from './SweepForm.svelte';

  let { phy, view }: { phy: Phy; view: View } = $props();

  const SERIES = [
    { field: 'per', name: 'Packets', dash: 'none' },
    { field: 'ber', name: 'Bits, in frames found', dash: '6 3' },
  ] as const;

  const stored = resource(() =>
    request<components['schemas']['RadioSweeps']>('GET', 'radio/sweeps'),
  );
  const sweeps = $derived(stored.value?.sweeps ?? []);
  const sweep = $derived(sweeps.find(({ id }) => id === view.values.sweep) ?? sweeps[0]);
  const points = $derived(sweep?.points ?? []);
  const series = $derived(
    SERIES.map((one) => ({
      ...one,
      marks: points.flatMap((point) =>
        point[one.field] ? [[point.snr_db, point[one.field]!] as const] : [],
      ),
    })),
  );
  const lowest = $derived(
    10 **
      Math.floor(
        Math.log10(Math.min(0.01, ...series.flatMap(({ marks }) => marks.map(([, rate]) => rate)))),
      ),
  );
  const table = $derived(
    tableOf(points, {
      'SNR, dB': (point) => point.snr_db,
      Frames: (point) => point.frames,
      Missed: (point) => point.missed,
      'Packet errors': (point) => point.per,
      'Bit errors': (point) => point.ber,
    }),
  );
  const note = $derived(
    sweep
      ? `${sweep.title}. Points with no error are in the table only.`
      : 'Packet errors of the native modem, over many frames.',
  );
</script>

<ChartCard name="stored-sweep" title="Stored sweeps" {note} {table} {view}>
  {#snippet empty()}
    <Loaded from={stored} what="the stored sweeps">
      <p class="muted">
        None yet. <code>featherbench modem sweep</code> stores one{IS_STATIC
          ? ''
          : ', and so does this form'}.
      </p>
    </Loaded>
  {/snippet}
  <Graph
    label="Error rates of the stored sweep"
    xTitle="SNR, dB"
    yTitle="Share wrong or lost"
    xRange={[Math.ceil(points[0]!.snr_db - 1), Math.floor(points.at(-1)!.snr_db + 1)]}
    yRange={[lowest, 1]}
    logarithmic
    height={220}
    below={18}
  >
    {#snippet children(x, y)}
      {#each series as { name, dash, marks }, i (name)}
        <g style:stroke={seriesColour(4 + i)} style:fill={seriesColour(4 + i)}>
          <path
            d="{line()(marks.map(([snr, rate]) => [x(snr), y(rate)])) ?? ''}M{i * 90} {y(lowest) +
              48}h20"
            fill="none"
            stroke-width="1.75"
            stroke-dasharray={dash}
          />
          {#each marks as [snr, rate] (snr)}<circle cx={x(snr)} cy={y(rate)} r="3" />{/each}
        </g>
        <text x={i * 90 + 25} y={y(lowest) + 52}>{name}</text>
      {/each}
    {/snippet}
  </Graph>
  {#snippet footer()}
    {#if sweep}
      <div class="pick">
        <Select
          label="Sweep"
          value={sweep.id}
          options={sweeps.map(({ id, title }) => ({ value: id, label: title }))}
          onchange={(id) => view.set({ sweep: id })}
        />
        <CopyButton label="Copy its command" text={() => sweep.command} />
      </div>
    {/if}
    {#if !IS_STATIC}<SweepForm {phy} {view} />{/if}
  {/snippet}
</ChartCard>

<style>
  .pick {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: end;
    gap: 0.6rem;
  }
</style>
