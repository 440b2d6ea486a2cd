<!-- @component The grid, ticks and titles of a chart with two axes. -->
<script lang="ts">
  import { tick } from '../format/numbers';
  import type { Axis, Frame } from './scales';

  interface Props {
    x: Axis;
    y: Axis;
    xTitle: string;
    yTitle: string;
    frame: Frame;
  }
  let { x, y, xTitle, yTitle, frame }: Props = $props();
</script>

<g aria-hidden="true">
  {#each y.ticks as value (value)}
    <line class="grid" x1={frame.left} x2={frame.right} y1={y.at(value)} y2={y.at(value)} />
    <text class="faint" x={frame.left - 7} y={y.at(value) + 4} text-anchor="end">
      {tick(value)}
    </text>
  {/each}
  {#each x.ticks as value (value)}
    <line class="grid" x1={x.at(value)} x2={x.at(value)} y1={frame.top} y2={frame.bottom + 4} />
    <text class="faint" x={x.at(value)} y={frame.bottom + 17} text-anchor="middle">
      {tick(value)}
    </text>
  {/each}
  <text class="faint" y={frame.top - 14}>{yTitle}</text>
  <text class="faint" x={frame.right} y={frame.bottom + 34} text-anchor="end">{xTitle}</text>
</g>
