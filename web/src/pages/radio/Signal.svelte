<!-- @component A frame's signal, timing metric, spectrum and channel response. -->
<script lang="ts">
  import { area, line } from 'd3-shape';
  import { textWidth } from '../../charts/labels';
  import type { Field } from '../../radio/links';
  import type { Picture } from '../../radio/picture';
  import Graph from './Graph.svelte';

  let { picture }: { picture: Picture } = $props();

  type Scale = (value: number) => number;
  type Column = Picture['columns'][number];
  const SAMPLES = 'Samples from the frame’s start';

  const { columns, fields, threshold, spectrum, response = [] } = $derived(picture);
  const span: [number, number] = $derived([columns[0]?.at ?? 0, columns.at(-1)?.at ?? 1]);

  const through = (points: [number, number][], x: Scale, y: Scale) =>
    line().digits(1)(points.map(([across, up]) => [x(across), y(up)]));
  const envelope = (x: Scale, y: Scale) =>
    area<Column>(
      (c) => x(c.at),
      (c) => y(c.low),
      (c) => y(c.high),
    ).digits(1)(columns);

  function caption({ name, short, from, to }: Field, x: Scale) {
    return [name, short].find((text) => textWidth(text) <= x(to) - x(from));
  }
</script>

{#snippet bands(x: Scale, top: number, bottom: number)}
  {#each fields as { name, from, to }, i (name)}
    <rect
      class="band"
      x={x(from)}
      y={top}
      width={x(to) - x(from)}
      height={bottom - top}
      fill-opacity={i % 2 ? 0.05 : 0.13}
    >
      <title>{name}</title>
    </rect>
  {/each}
{/snippet}

<div class="columns">
  <Graph
    label="Signal over time"
    xTitle={SAMPLES}
    yTitle="Signal (I), as a share of its peak"
    xRange={span}
    yRange={[-1, 1.4]}
    height={130}
  >
    {#snippet children(x, y)}
      {@render bands(x, y(1.4), y(-1))}
      {#each fields as field (field.name)}
        <text x={x((field.from + field.to) / 2)} y={y(1.4) + 14} text-anchor="middle">
          {caption(field, x)}
        </text>
      {/each}
      <path class="wave" d={envelope(x, y)} />
    {/snippet}
  </Graph>
  <Graph
    label="Timing metric"
    xTitle={SAMPLES}
    yTitle="Timing metric: how well the signal repeats"
    xRange={span}
    yRange={[0, 1]}
    height={130}
  >
    {#snippet children(x, y)}
      {@render bands(x, y(1), y(0))}
      <line class="threshold" x1={x(span[0])} x2={x(span[1])} y1={y(threshold)} y2={y(threshold)} />
      <path
        class="curve"
        d={through(
          columns.map(({ at, metric }) => [at, metric]),
          x,
          y,
        )}
      />
      <text class="faint halo" x={x(span[1])} y={y(threshold) - 5} text-anchor="end">
        threshold
      </text>
    {/snippet}
  </Graph>
  <Graph
    label="Spectrum"
    xTitle="Carrier"
    yTitle="Spectrum, dB against its peak"
    xRange={[-32, 32]}
    yRange={[-40, 0]}
    height={130}
  >
    {#snippet children(x, y)}
      <path class="curve" d={through(spectrum, x, y)} />
    {/snippet}
  </Graph>
  <Graph
    label="Channel response"
    xTitle="Carrier"
    yTitle="Channel as estimated, dB against its mean"
    xRange={[-32, 32]}
    yRange={[-20, 10]}
    height={130}
  >
    {#snippet children(x, y)}
      <path class="curve" d={through(response, x, y)} />
    {/snippet}
  </Graph>
</div>

<style>
  .band {
    fill: var(--accent);
  }
  .wave {
    fill: var(--series-0);
    stroke: var(--series-0);
    stroke-linejoin: bevel;
    stroke-width: 0.4;
  }
  .curve {
    fill: none;
    stroke: var(--series-0);
    stroke-linejoin: bevel;
    stroke-width: 1.5;
  }
  .threshold {
    stroke: var(--muted);
    stroke-dasharray: 4 3;
  }
</style>
