<!-- @component Shows one flipped bit spreading through a permutation's state, step by step. -->
<script lang="ts">
  import ChartCard from '../../charts/ChartCard.svelte';
  import { seriesColour } from '../../charts/palette';
  import { tableOf } from '../../charts/table';
  import { toUpperHex } from '../../ciphers/bytes';
  import { CipherWorker } from '../../ciphers/cipher-worker';
  import type { Scheme } from '../../ciphers/scheme';
  import { latest } from '../../ui/latest.svelte';
  import Loading from '../../ui/Loading.svelte';
  import Notice from '../../ui/Notice.svelte';
  import Slider from '../../ui/Slider.svelte';
  import BitRows from './BitRows.svelte';
  import Hex from './Hex.svelte';
  import type { View } from './state';

  interface Props {
    scheme: Scheme;
    permutation: NonNullable<Scheme['permutation']>;
    view: View;
  }
  let { scheme, permutation, view }: Props = $props();

  const worker = new CipherWorker();

  const bits = $derived(permutation.state_bytes * permutation.cell_bits);
  const bit = $derived(Math.min(view.values.stateBit, bits - 1));
  const step = $derived(Math.min(view.values.step ?? 1, permutation.steps));
  const traced = latest(async () => ({
    name: scheme.name,
    steps: await worker.run(scheme.name, 'diffusion', [bit]),
  }));
  const steps = $derived(traced.value?.name === scheme.name ? traced.value.steps : []);
  const table = $derived(
    tableOf([...steps.entries()], {
      Step: ([index]) => index,
      'Bits that differ': ([, { differing }]) => differing.length,
      State: ([, { state }]) => toUpperHex(state),
      'State after the flip': ([, { twin }]) => toUpperHex(twin),
    }),
  );
</script>

<ChartCard
  name="diffusion"
  title="How one flipped bit spreads"
  note="Two states of {scheme.title}'s permutation start equal but for bit {bit}. Each row marks which of their {bits} bits differ after that many steps."
  {table}
  {view}
>
  <BitRows
    rows={steps.map(({ differing }) => differing)}
    {bits}
    selected={step}
    colour={seriesColour(scheme.colour)}
  />
  {#snippet empty()}
    {#if traced.error}<Notice tone="bad">{traced.error}</Notice>{:else}<Loading
        what="the permutation"
      />{/if}
  {/snippet}
  {#snippet footer()}
    {const current = $derived(steps[step])}
    <div class="fields">
      <Slider
        label="Flipped bit"
        value={bit}
        max={bits - 1}
        oninput={(stateBit) => view.set({ stateBit }, { replace: true })}
      />
      <Slider
        label="Step"
        value={step}
        max={permutation.steps}
        oninput={(step) => view.set({ step }, { replace: true })}
      />
    </div>
    {#if current}
      {const marked = $derived(
        current.differing.map((bit) => Math.floor(bit / permutation.cell_bits)),
      )}
      <div>
        <p class="label">After step {step}, {current.differing.length} of {bits} bits differ</p>
        <p><Hex bytes={current.state} /></p>
        <p><Hex bytes={current.twin} {marked} /></p>
      </div>
    {/if}
  {/snippet}
</ChartCard>
