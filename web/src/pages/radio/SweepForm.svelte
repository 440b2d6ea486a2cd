<!-- @component Submits a sweep of the page's profile and modulation as a job. -->
<script lang="ts">
  import { request } from '../../api/http';
  import { live } from '../../api/live.svelte';
  import type { Accepted } from '../../api/types';
  import { rateName } from '../../radio/links';
  import type { Phy } from '../../radio/types';
  import { action } from '../../ui/action.svelte';
  import Notice from '../../ui/Notice.svelte';
  import ParamField from '../../ui/ParamField.svelte';
  import { href } from '../../url/href';
  import { integer, listOf, signed } from '../../url/query';
  import { faultsOf, type View } from './state';

  let { phy, view }: { phy: Phy; view: View } = $props();

  const SNRS = listOf(
    signed({ fallback: 0, min: -50, max: 200, step: 0.1 }),
    [7, 8, 9, 10, 11, 12, 13],
  );
  const BYTES = integer(92, 1, 4095);
  const FRAMES = integer(2000, 1, 1_000_000);

  const asked = $state({ snr_db: SNRS.fallback, bytes: BYTES.fallback, frames: FRAMES.fallback });
  let withFaults = $state(false);
  let jobId = $state<string>();
  const submitting = action();

  async function submit() {
    jobId = undefined;
    const faults = withFaults ? { ...faultsOf(view.values), frequency_spread: 0 } : {};
    const sweep = { ...asked, ...faults, phy, rate: view.values.rate };
    jobId = (await request<Accepted>('POST', 'radio/sweeps', sweep)).id;
    view.set({ sweep: '' }, { replace: true });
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
    <ParamField
      label="SNRs, dB"
      value={asked.snr_db}
      param={SNRS}
      expects="Numbers parted by commas."
      onchange={(value) => (asked.snr_db = value)}
    />
    <ParamField
      label="Bytes a frame"
      value={asked.bytes}
      param={BYTES}
      expects="From 1 to 4095."
      onchange={(value) => (asked.bytes = value)}
    />
    <ParamField
      label="Frames a point"
      value={asked.frames}
      param={FRAMES}
      expects="From 1 to 1000000."
      onchange={(value) => (asked.frames = value)}
    />
  </div>
  <div class="row">
    <button class="primary" disabled={submitting.busy}>
      Sweep
      {rateName(view.values.rate)}
    </button>
    <label class="row small">
      <input type="checkbox" bind:checked={withFaults} /> Include my faults
    </label>
    {#if jobId}<a class="small" href={href(`jobs/${jobId}`)}>Follow the job</a>{/if}
  </div>
  {#if submitting.problem}<Notice tone="bad">{submitting.problem}</Notice>{/if}
</form>
