<!-- @component Bit errors against SNR, building up over the theoretical curves. -->
<script lang="ts">
  import { line } from 'd3-shape';
  import ChartCard from '../../charts/ChartCard.svelte';
  import { seriesColour } from '../../charts/palette';
  import { tableOf } from '../../charts/table';
  import type { Curve } from '../../radio/curves';
  import { MODULATIONS, PHYS } from '../../radio/links';
  import { RadioWorker } from '../../radio/radio-worker';
  import type { Channel, Phy } from '../../radio/types';
  import Loading from '../../ui/Loading.svelte';
  import Notice from '../../ui/Notice.svelte';
  import Segmented from '../../ui/Segmented.svelte';
  import Graph from './Graph.svelte';
  import type { Quiet } from './quiet';
  import { describeFaults, faultsOf, type View } from './state';

  let { phy, view, quiet }: { phy: Phy; view: View; quiet: Quiet } = $props();

  const LOWEST = 1e-5;
  const LABEL_AT = 2e-4;
  const CHANNELS = [
    { value: 'noise', label: 'Noise alone' },
    { value: 'faults', label: 'With my faults' },
  ] as const;

  const worker = new RadioWorker();
  let curves = $state.raw<Curve[]>([]);
  let error = $state<string>();
  const withFaults = $derived(view.values.curves === 'faults');
  // As text, so that a change of SNR or message does not start the curves again.
  const channel = $derived(JSON.stringify(withFaults ? faultsOf(view.values) : {}));

  $effect(() => {
    let current = true;
    async function gather(phy: Phy, channel: Channel) {
      let round: { curves: Curve[]; done: boolean } | undefined;
      while (!round?.done) {
        await quiet.wait();
        if (!current) return;
        round = await worker.run('extendCurves', phy, channel, round?.curves);
        if (current) curves = round.curves;
      }
    }
    [curves, error] = [[], undefined];
    gather(phy, JSON.parse(channel)).catch((failure: Error) => (error = failure.message));
    return () => (current = false);
  });

  const table = $derived(
    tableOf(
      curves.flatMap((curve) =>
        curve.points.filter(({ frames }) => frames).map((point) => ({ ...point, curve })),
      ),
      {
        Modulation: ({ curve }) => MODULATIONS[curve.modulation],
        'SNR, dB': ({ snrDb }) => snrDb,
        Frames: ({ frames }) => frames,
        Found: ({ found }) => found,
        'Wrong bits': ({ errors }) => errors,
        Measured: ({ errors, bits }) => (bits ? errors / bits : null),
        Theory: ({ curve, snrDb }) => curve.ideal.find(([at]) => at === snrDb)![1],
      },
    ),
  );
  const note = $derived(
    `The ${PHYS[phy]} waveform with ${withFaults ? describeFaults(view.values) : 'white noise'}. Dots: our whole receiver, ` +
      'in the frames that it finds, before error correction. Lines: theory for white noise.' +
      (phy === 'gnuradio'
        ? ' GNU Radio’s 16-QAM is not Gray-coded, so it loses more bits than a textbook’s, and at low SNR more than 64-QAM.'
        : ''),
  );
</script>

<ChartCard name="bit-errors" title="Bit errors against SNR" {note} {table} {view}>
  {#snippet controls()}
    <Segmented
      label="Channel of the curves"
      value={view.values.curves}
      options={CHANNELS}
      onchange={(curves) => view.set({ curves })}
    />
  {/snippet}
  {#snippet empty()}
    {#if error}<Notice tone="bad">{error}</Notice>{:else}<Loading what="the first points" />{/if}
  {/snippet}
  <Graph
    label="Bit error rate of each modulation"
    xTitle="SNR, dB"
    yTitle="Share of bits wrong"
    xRange={[0, curves[0]?.ideal.at(-1)?.[0] ?? 1]}
    yRange={[LOWEST, 1]}
    logarithmic
    height={260}
  >
    {#snippet children(x, y)}
      {#each curves as { modulation, ideal, points }, i (modulation)}
        {const shown = $derived(ideal.filter(([, ber]) => ber >= LOWEST))}
        {const anchor = $derived(shown.findLast(([, ber]) => ber >= LABEL_AT / 3 ** (i % 2))!)}
        <path
          d={line()(shown.map(([snrDb, ber]) => [x(snrDb), y(ber)]))}
          fill="none"
          stroke-width="1.5"
          style:stroke={seriesColour(i)}
        />
        {#each points.filter(({ errors, bits }) => errors / bits >= LOWEST) as { snrDb, errors, bits } (snrDb)}
          <circle cx={x(snrDb)} cy={y(errors / bits)} r="3.5" style:fill={seriesColour(i)} />
        {/each}
        <text
          class="halo"
          x={x(anchor[0]) + (i === 1 ? 8 : -6)}
          y={y(anchor[1]) + 4}
          text-anchor={i === 1 ? 'start' : 'end'}
        >
          {MODULATIONS[modulation]}
        </text>
      {/each}
    {/snippet}
  </Graph>
</ChartCard>
