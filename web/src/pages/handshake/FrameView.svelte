<!-- @component A frame's bytes, and its constellation from the modem on this page. -->
<script lang="ts">
  import { count, figure } from '../../format/numbers';
  import type { Crossing } from '../../handshake/crossing';
  import { HandshakeWorker } from '../../handshake/handshake-worker';
  import Constellations from '../../radio/Constellations.svelte';
  import { fcsOf } from '../../radio/fcs';
  import FrameBytes from '../../radio/FrameBytes.svelte';
  import { latest } from '../../ui/latest.svelte';
  import Loading from '../../ui/Loading.svelte';
  import Notice from '../../ui/Notice.svelte';

  interface Props {
    /** As its sender made it. */
    hex: string;
    /** Absent where the frame did not cross the seeded channel. */
    crossing?: Crossing;
    /** Whether the modem adds an FCS, which then arrives as a part of the frame. */
    getsFcs?: boolean;
  }
  let { hex, crossing, getsFcs = false }: Props = $props();

  const worker = new HandshakeWorker();
  const crossed = latest(async () => {
    const sent = { hex: getsFcs ? hex + fcsOf(hex) : hex, hasFcs: getsFcs };
    return { ...sent, arrival: crossing && (await worker.run('cross', crossing)) };
  });
  const pairs = (hex: string) => hex.match(/../g) ?? [];
</script>

{#if crossed.error}
  <Notice tone="bad">{crossed.error}</Notice>
{:else if !crossed.value}
  <Loading what="the modem" />
{:else}
  {const arrival = $derived(crossed.value.arrival)}
  {const sent = $derived(pairs(crossed.value.hex))}
  {const received = $derived(arrival ? pairs(arrival.hex) : sent)}
  {const changed = $derived(sent.filter((byte, i) => byte !== received[i]).length)}
  <p class="small">
    {count(sent.length, 'byte')} as sent{crossed.value.hasFcs
      ? ', with the FCS'
      : crossing?.waveform.crc
        ? ', before the CRC-32'
        : ''}.
    {#if arrival}
      {changed
        ? `Arrived with ${count(changed, 'byte')} changed, marked below.`
        : 'None changed on the way.'}
      {arrival.crcOk === false ? 'Its CRC fails.' : ''}
      {#if crossing?.channel.snr_db === undefined}
        The channel adds no noise.
      {:else}
        The receiver estimates an SNR of {figure(arrival.snrDb)} dB and an EVM of {figure(
          arrival.evmDb,
        )} dB.
      {/if}
    {:else if arrival === null}
      The receiver found no frame.
    {/if}
  </p>
  <FrameBytes hex={crossed.value.hex} hasFcs={crossed.value.hasFcs} arrived={arrival?.hex} />
  {#if arrival}<div class="points"><Constellations history={[arrival.dots]} marksWrong /></div>{/if}
{/if}

<style>
  /* The card is narrow on any screen. */
  .points {
    max-width: 26rem;
  }
  .points :global(div.stages) {
    grid-template-columns: repeat(2, minmax(0, 1fr));
  }
  .points :global(.wide-only) {
    display: none;
  }
</style>
