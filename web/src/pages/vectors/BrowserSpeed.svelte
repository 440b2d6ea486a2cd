<!-- @component Times the schemes of one kind in this browser. -->
<script lang="ts">
  import ChartCard from '../../charts/ChartCard.svelte';
  import { seriesColour } from '../../charts/palette';
  import RankedBars from '../../charts/RankedBars.svelte';
  import { tableOf } from '../../charts/table';
  import { CipherWorker } from '../../ciphers/cipher-worker';
  import type { Kind } from '../../ciphers/kind';
  import { SCHEMES, type Scheme } from '../../ciphers/scheme';
  import { figure } from '../../format/numbers';
  import Notice from '../../ui/Notice.svelte';
  import Select from '../../ui/Select.svelte';
  import type { View } from './state';

  let { kind, view }: { kind: Kind; view: View } = $props();

  const worker = new CipherWorker();

  let timings = $state.raw<{ scheme: Scheme; bytes: number; megabytes: number }[]>([]);
  let running = $state(false);
  let problem = $state('');

  const lengths = $derived([...new Set([16, 128, 1024, 16_384, view.values.bytes])]);
  const ranked = $derived(
    timings
      .filter(({ scheme, bytes }) => scheme.kind === kind && bytes === view.values.bytes)
      .sort((a, b) => b.megabytes - a.megabytes),
  );
  const table = $derived(
    tableOf(ranked, {
      Scheme: ({ scheme }) => scheme.title,
      'MB/s': ({ megabytes }) => megabytes,
      Accuracy: () => 'timed',
    }),
  );
  const bars = $derived(
    ranked.map(({ scheme, megabytes }) => ({
      label: scheme.title,
      detail: 'ref',
      value: megabytes,
      text: `${figure(megabytes)} MB/s`,
      colour: seriesColour(scheme.colour),
      accuracy: 'timed' as const,
      description: `${scheme.title}: ${figure(megabytes)} MB/s in this browser`,
    })),
  );

  async function time() {
    const { bytes } = view.values;
    [running, problem, timings] = [true, '', []];
    try {
      for (const scheme of SCHEMES.filter((scheme) => scheme.kind === kind)) {
        const megabytes = (await worker.run(scheme.name, 'bytesPerSecond', [bytes])) / 1e6;
        timings = [...timings, { scheme, bytes, megabytes }];
      }
    } catch (error) {
      problem = (error as Error).message;
    }
    running = false;
  }
</script>

<ChartCard
  name="browser-speed"
  title="Speed in this browser"
  note="Reference C on {kind.takesOneBlock
    ? 'single blocks'
    : `${figure(view.values.bytes)}-byte messages`}, key set-up included. It says little about a microcontroller."
  {table}
  {view}
>
  <RankedBars label="Megabytes a second" groups={[{ bars }]} scale="linear" />
  {#snippet footer()}
    <div class="row">
      {#if !kind.takesOneBlock}
        <Select
          label="Message length"
          value={view.values.bytes}
          options={lengths.map((value) => ({ value, label: `${figure(value)} bytes` }))}
          onchange={(bytes) => view.set({ bytes })}
        />
      {/if}
      <button disabled={running} onclick={time}>{running ? 'Timing…' : 'Time this browser'}</button>
    </div>
    {#if problem}<Notice tone="bad">{problem}</Notice>{/if}
  {/snippet}
</ChartCard>

<style>
  .row {
    align-items: end;
  }
</style>
