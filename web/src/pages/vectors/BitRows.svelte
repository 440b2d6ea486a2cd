<!-- @component One row of bits for each step of a permutation. -->
<script lang="ts">
  import Plot from '../../charts/Plot.svelte';

  interface Props {
    /** The marked bits of each row. */
    rows: number[][];
    bits: number;
    selected: number;
    colour: string;
  }
  let { rows, bits, selected, colour }: Props = $props();

  const [LEFT, RIGHT, TOP] = [30, 36, 22];

  let width = $state(0);

  const rowHeight = $derived(Math.max(3, Math.min(15, Math.floor(340 / rows.length))));
  const span = $derived(width - LEFT - RIGHT);
  const labelEvery = $derived(rowHeight < 12 ? 10 : 1);
  const fill = $derived(rowHeight < 12 ? 1 : 0.8);
  const cells = $derived(
    rows.flatMap((row, y) => row.map((x) => `M${x} ${y}h1v${fill}h-1z`)).join(''),
  );
</script>

<Plot label="Bits that differ after each step" bind:width height={TOP + rows.length * rowHeight}>
  <text class="faint" y="12">Step</text>
  <text class="faint" x={width} y="12" text-anchor="end">Bits</text>
  <rect x={LEFT} y={TOP} width={span} height={rows.length * rowHeight} style:fill="var(--sunken)" />
  <path
    d={cells}
    transform="translate({LEFT} {TOP}) scale({span / bits} {rowHeight})"
    shape-rendering="crispEdges"
    style:fill={colour}
  />
  {#each rows as row, step (step)}
    {const y = $derived(TOP + (step + 0.4) * rowHeight + 4)}
    {#if step % labelEvery === 0}
      <text class="faint" x={LEFT - 7} {y} text-anchor="end">{step}</text>
      <text class="faint" x={width} {y} text-anchor="end">
        {row.length}
      </text>
    {/if}
  {/each}
  <rect
    x={LEFT - 2}
    y={TOP + selected * rowHeight - 1.5}
    width={span + 4}
    height={rowHeight * fill + 3}
    rx="2"
    fill="none"
    stroke-width="1.5"
    style:stroke="var(--ink)"
  />
</Plot>
