<!-- @component Two lifelines and the frames between them. Time runs down, to scale. -->
<script lang="ts">
  import { scaleLinear } from 'd3-scale';
  import Box from '../../charts/Box.svelte';
  import Described from '../../charts/Described.svelte';
  import { LINE_HEIGHT, shorten, spread, textWidth } from '../../charts/labels';
  import Plot from '../../charts/Plot.svelte';
  import { count } from '../../format/numbers';
  import { peerOf, ROLES, type Role } from '../../handshake/endpoint';
  import { COLOURS, ms, type Span } from './stored';

  type Numbered = Span & { index: number };
  interface Props {
    spans: Numbered[];
    titles: Record<Role, string>;
    open: number | undefined;
    hrefOf: (index: number) => string;
  }
  let { spans, titles, open, hrefOf }: Props = $props();

  const TOP = 34;
  const LIFELINE = 7;
  const TALLEST = 900;

  let width = $state(0);
  const frames = $derived(spans.filter(({ kind }) => kind === 'air' || kind === 'ack'));
  const work = $derived(spans.filter(({ kind }) => kind === 'compute'));
  const named = $derived(frames.filter(({ kind }) => kind === 'air'));
  const end = $derived(Math.max(...spans.map((span) => span.start_ms + span.duration_ms)));
  // On a fast link frames follow closely, and the diagram grows to keep their names apart.
  const closest = $derived(
    Math.min(...named.slice(1).map((it, i) => it.start_ms - named[i]!.start_ms)),
  );
  const bottom = $derived(
    TOP +
      Math.max(
        width < 520 ? 340 : 540,
        1.6 * LINE_HEIGHT * Math.max(frames.length, work.length),
        Math.min(TALLEST, (1.4 * LINE_HEIGHT * end) / closest),
      ),
  );
  const y = $derived(scaleLinear([0, end], [TOP, bottom]));
  // A phone has no room beside the lifelines; the table and the tooltips name the computations.
  const margin = $derived(width < 520 ? 8 : Math.min(230, width * 0.25));
  const x = $derived({ client: 58 + margin, server: width - margin - LIFELINE });

  const extent = (span: Span) => {
    const top = y(span.start_ms);
    return { top, height: Math.max(1, y(span.start_ms + span.duration_ms) - top) };
  };
  const labelHeights = (some: Span[]) =>
    spread(
      some.map((span) => y(span.start_ms + span.duration_ms / 2)),
      bottom,
    );
  const frameLabels = $derived(labelHeights(named));

  const troubleOf = ({ fate, refusal }: Span) => refusal ?? (fate === 'delivered' ? null : fate);
  const caption = (span: Span) => [span.label, troubleOf(span)].filter(Boolean).join(': ');
  const describe = (span: Span) =>
    `${caption(span)}. ${titles[span.role]}, at ${ms(span.start_ms)} for ${ms(span.duration_ms)}` +
    `${span.cycles == null ? '' : `, ${count(span.cycles, 'cycle')}`} (${span.basis})`;
</script>

<Plot
  label="Sequence diagram"
  bind:width
  height={bottom + 10}
  accuracies={work.map(({ basis }) => basis)}
  keyedBy="box"
>
  <g aria-hidden="true">
    {#each y.ticks(Math.round((bottom - TOP) / 55)) as time (time)}
      <line class="grid" x1="52" x2={width} y1={y(time)} y2={y(time)} />
      <text class="faint" x="47" y={y(time) + 4} text-anchor="end">{time ? ms(time) : 0}</text>
    {/each}
    {#each ROLES as role (role)}
      <line x1={x[role]} x2={x[role]} y1={TOP - 10} y2={bottom} style:stroke="var(--line-strong)" />
      <text
        class="strong"
        x={x[role]}
        y="14"
        text-anchor={margin > 8 ? 'middle' : role === 'client' ? 'start' : 'end'}
      >
        {titles[role]}
      </text>
    {/each}
  </g>

  {#each spans.filter(({ kind }) => kind === 'wait' || kind === 'gap') as span (span.index)}
    {const { top, height } = $derived(extent(span))}
    <Described mark={{ description: describe(span) }}>
      <rect x={x[span.role] - 2.5} y={top} width="5" {height} style:fill={COLOURS.idle} />
    </Described>
  {/each}

  {#each ROLES as role (role)}
    {const own = $derived(work.filter((span) => span.role === role))}
    {const heights = $derived(labelHeights(own))}
    {const side = role === 'client' ? -1 : 1}
    {#each own as span, i (span.index)}
      {const { top, height } = $derived(extent(span))}
      {const time = $derived(ms(span.duration_ms))}
      <Described mark={{ description: describe(span) }}>
        <Box
          x={x[role] - LIFELINE}
          y={top}
          width={2 * LIFELINE}
          {height}
          colour={COLOURS[role]}
          accuracy={span.basis}
        />
        {#if margin > 8}
          <text
            class="faint halo"
            x={x[role] + side * (LIFELINE + 5)}
            y={heights[i]! + 4}
            text-anchor={side < 0 ? 'end' : 'start'}
            style:fill={span.refusal ? 'var(--bad)' : undefined}
          >
            {shorten(caption(span), margin - 50)}
            <tspan class="strong">{time}</tspan>
          </text>
        {/if}
      </Described>
    {/each}
  {/each}

  {#each frames as span (span.index)}
    {const { top, height } = $derived(extent(span))}
    {const side = $derived(span.role === 'client' ? 1 : -1)}
    {const from = $derived(x[span.role] + side * LIFELINE)}
    {const peer = $derived(x[peerOf(span.role)] - side * LIFELINE)}
    {const to = $derived(span.fate === 'lost' ? from + 0.8 * (peer - from) : peer)}
    {const colour = $derived(troubleOf(span) ? 'var(--bad)' : COLOURS.air)}
    <Described mark={{ description: describe(span), href: hrefOf(span.index) }}>
      <rect
        x={Math.min(from, to)}
        y={top}
        width={Math.abs(to - from)}
        {height}
        fill-opacity={span.index === open ? 0.3 : 0.1}
        style:fill={colour}
      />
      <path
        d="M{from} {top}L{to} {top + height}"
        stroke-width={span.index === open ? 2 : 1.25}
        stroke-dasharray={troubleOf(span) ? '5 3' : 'none'}
        style:stroke={colour}
      />
      <path
        d="M0 0l-10 -4v8z"
        transform="translate({to} {top + height}) rotate({(Math.atan2(height, to - from) * 180) /
          Math.PI})"
        style:fill={colour}
      />
    </Described>
  {/each}

  <!-- Last, so that no arrow strikes a name through. -->
  {#each named as span, i (span.index)}
    {const name = $derived(shorten(caption(span), x.server - x.client - 80))}
    {const middle = $derived((x.client + x.server) / 2)}
    {const room = $derived(0.92 * textWidth(`${name} ${ms(span.duration_ms)}`) + 6)}
    <a href={hrefOf(span.index)} tabindex="-1" aria-hidden="true">
      <rect
        x={middle - room / 2}
        y={frameLabels[i]! - LINE_HEIGHT / 2}
        width={room}
        height={LINE_HEIGHT}
        rx="3"
        style:fill="var(--surface)"
      />
      <text
        class={{ strong: span.index === open }}
        x={middle}
        y={frameLabels[i]! + 4}
        text-anchor="middle"
      >
        {name}
        <tspan class="faint">{ms(span.duration_ms)}</tspan>
      </text>
    </a>
  {/each}
</Plot>
