<!-- @component Bars of time in parts, in groups that have one axis each or share one. -->
<script lang="ts" module>
  import type { Part } from './stored';

  export interface Stack {
    label: string;
    detail: string;
    parts: Part[];
    text: string;
    description: string;
    href?: string;
  }
</script>

<script lang="ts">
  import Box from '../../charts/Box.svelte';
  import Described from '../../charts/Described.svelte';
  import { shorten, textWidth } from '../../charts/labels';
  import Plot from '../../charts/Plot.svelte';
  import { axisFor } from '../../charts/scales';
  import { ms } from './stored';

  interface Props {
    label: string;
    groups: { heading: string; stacks: Stack[] }[];
    sharesAxis: boolean;
  }
  let { label, groups, sharesAxis }: Props = $props();

  const [HEADING, TICKS, KEY_LINE] = [30, 22, 18];

  let width = $state(0);
  const all = $derived(groups.flatMap(({ stacks }) => stacks));
  const parts = $derived(all.flatMap((stack) => stack.parts).filter((part) => part.ms > 0));
  const sum = (parts: Part[]) => parts.reduce((total, part) => total + part.ms, 0);

  // On a phone each name goes above its bar.
  const narrow = $derived(width < 800);
  const rowHeight = $derived(narrow ? 50 : 24);
  const left = $derived(
    narrow
      ? 1
      : Math.min(
          width / 2,
          8 + Math.max(...all.map((it) => textWidth(`${it.label} ${it.detail}`))),
        ),
  );
  const right = $derived(width - 12 - Math.max(...all.map(({ text }) => textWidth(text))));

  const key = $derived.by(() => {
    let [x, y] = [0, 10];
    return [...new Map(parts.map(({ name, colour }) => [name, colour]))].map(([name, colour]) => {
      const room = 26 + textWidth(name);
      if (x + room > width) [x, y] = [0, y + KEY_LINE];
      x += room;
      return { name, colour, x: x - room, y };
    });
  });
  const placed = $derived.by(() => {
    let bottom = (key.at(-1)?.y ?? 0) + 8 - TICKS;
    return groups.map((group) => {
      const top = bottom + TICKS + HEADING;
      bottom = top + group.stacks.length * rowHeight;
      const lengths = (sharesAxis ? all : group.stacks).map((stack) => sum(stack.parts));
      return { ...group, top, bottom, x: axisFor('linear', lengths, [left, right]) };
    });
  });
</script>

<Plot
  {label}
  bind:width
  height={placed.at(-1)!.bottom + TICKS}
  accuracies={parts.map((part) => part.accuracy)}
  keyedBy="box"
>
  {#each key as { name, colour, x, y } (name)}
    <circle cx={x + 6} cy={y} r="5" style:fill={colour} />
    <text class="faint" x={x + 16} y={y + 4}>{name}</text>
  {/each}
  {#each placed as { heading, stacks, top, bottom, x } (heading)}
    <text class="faint strong" y={top - 8}>{shorten(heading, width * 1.1)}</text>
    <g aria-hidden="true">
      {#each x.ticks as time (time)}
        <line class="grid" x1={x.at(time)} x2={x.at(time)} y1={top} y2={bottom} />
        <text class="faint" x={x.at(time)} y={bottom + 14} text-anchor={time ? 'middle' : 'start'}>
          {time ? ms(time) : 0}
        </text>
      {/each}
    </g>
    {#each stacks as stack, row (row)}
      {const y = $derived(top + row * rowHeight)}
      {const barTop = $derived(y + (narrow ? 32 : 4))}
      {const name = $derived(shorten(stack.label, narrow ? width * 1.1 : left))}
      <Described mark={stack}>
        <rect {y} {width} height={rowHeight} fill-opacity="0" />
        <text class="halo" y={y + (narrow ? 13 : 16)}>
          <tspan class="strong">{name}</tspan>
          <tspan class="faint" x={narrow ? 0 : undefined} dx={narrow ? 0 : 2} dy={narrow ? 14 : 0}>
            {shorten(stack.detail, narrow ? width * 1.1 : left - textWidth(name))}
          </tspan>
        </text>
        {#each stack.parts as { ms: time, colour, accuracy }, i (i)}
          {#if time > 0}
            <Box
              x={x.at(sum(stack.parts.slice(0, i)))}
              y={barTop}
              width={x.at(time) - left}
              height={15}
              {colour}
              {accuracy}
            />
          {/if}
        {/each}
        <text class="halo" x={x.at(sum(stack.parts)) + 7} y={barTop + 12}>{stack.text}</text>
      </Described>
    {/each}
  {/each}
</Plot>
