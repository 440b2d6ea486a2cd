<!-- @component Submits a sweep of the page's waveform and modulation as a job. -->
<script lang="ts">
  import { request } from '../../api/http';
  import { live } from '../../api/live.svelte';
  import type { Accepted } from '../../api/types';
  import { UNITS } from '../../format/units';
  import { rateName, SNR } from '../../radio/links';
  import { MOST_SWEEP_POINTS, snrsFor, SWEEP_BYTES } from '../../radio/sweep-choices';
  import { USUAL_SWEEP_BYTES } from '../../radio/sweep-choices';
  import type { Phy } from '../../radio/types';
  import { action } from '../../ui/action.svelte';
  import Notice from '../../ui/Notice.svelte';
  import NumberField from '../../ui/NumberField.svelte';
  import NumberList from '../../ui/NumberList.svelte';
  import { faultsOf, type View } from './state';

  let { phy, view }: { phy: Phy; view: View } = $props();

  const FRAMES = { unit: UNITS.plain, min: 1, max: 1_000_000, whole: true };
  const USUAL_FRAMES = 2000;

  const rate = $derived(view.values.rate);
  const { least, most } = $derived(SWEEP_BYTES[phy]);
  // Typed SNRs last until the rate changes: they would not suit the next.
  let snrs = $derived(snrsFor(rate));
  let bytes = $state(USUAL_SWEEP_BYTES);
  let frames = $state(USUAL_FRAMES);
  let withFaults = $state(false);
  const submitting = action();
  const problem = $derived.by(() => {
    if (snrs.length > MOST_SWEEP_POINTS) return `A sweep has ${MOST_SWEEP_POINTS} SNRs at most.`;
    // A length that suited the other waveform.
    if (bytes < least || bytes > most)
      return `This waveform sends ${least} to ${most} bytes a frame.`;
  });

  async function submit() {
    const faults = withFaults ? { ...faultsOf(view.values), frequency_spread: 0 } : {};
    const sweep = { snr_db: snrs, bytes, frames, ...faults, phy, rate };
    const { id } = await request<Accepted>('POST', 'radio/sweeps', sweep);
    view.set({ job: id, sweep: '', points: [], modem: '' });
    live.refresh();
  }
</script>

<form
  class="stack tight"
  onsubmit={(event) => {
    event.preventDefault();
    void submitting.run(submit);
  }}
>
  <div class="fields">
    {#key rate}
      <NumberList
        label="SNRs, dB"
        values={snrs}
        quantity={SNR}
        onchange={(values) => (snrs = values.length ? values : snrsFor(rate))}
      />
    {/key}
    {#key phy}
      <NumberField
        label="Bytes a frame"
        value={bytes}
        quantity={{ unit: UNITS.bytes, min: least, max: most, whole: true }}
        onchange={(value) => (bytes = value ?? USUAL_SWEEP_BYTES)}
      />
    {/key}
    <NumberField
      label="Frames a point"
      value={frames}
      quantity={FRAMES}
      onchange={(value) => (frames = value ?? USUAL_FRAMES)}
    />
  </div>
  <div class="row">
    <button class="primary" disabled={submitting.busy || Boolean(problem)}>
      Sweep
      {rateName(rate)}
    </button>
    <label class="row small">
      <input type="checkbox" bind:checked={withFaults} /> Include my faults
    </label>
  </div>
  {#if problem ?? submitting.problem}<Notice tone="bad">
      {problem ?? submitting.problem}
    </Notice>{/if}
</form>
