<!-- @component A frame's bytes, and its constellation from the modem on this page. -->
<script lang="ts">
  import { count, figure } from '../../format/numbers';
  import type { Crossing } from '../../handshake/crossing';
  import { HandshakeWorker } from '../../handshake/handshake-worker';
  import Constellations from '../../radio/Constellations.svelte';
  import { latest } from '../../ui/latest.svelte';
  import Loading from '../../ui/Loading.svelte';
  import Notice from '../../ui/Notice.svelte';

  interface Props {
    /** As its sender made it. */
    hex: string;
    /** Absent where the frame did not cross the seeded channel. */
    crossing?: Crossing;
  }
  let { hex, crossing }: Props = $props();

  const worker = new HandshakeWorker();
  const crossed = latest(async () => {
    const asked = { hex, crossing };
    return {
      hex: asked.hex,
      arrival: asked.crossing && (await worker.run('cross', asked.crossing)),
    };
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
    {count(sent.length, 'byte')} as sent.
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
  <div class="mono bytes" role="group" aria-label="Bytes">
    {#each sent as byte, i (i)}
      {#if byte === received[i]}
        <span class={{ muted: byte === '00' }}>{byte}</span>
      {:else}
        <mark title="Arrived as {received[i] ?? 'nothing'}">{byte}</mark>
      {/if}
    {/each}
  </div>
  {#if arrival}<div class="points"><Constellations history={[arrival.dots]} marksWrong /></div>{/if}
{/if}

<style>
  .bytes {
    display: grid;
    grid-template-columns: repeat(16, minmax(0, 1.7rem));
    font-size: min(0.8125rem, 3vw);
    text-align: center;
    white-space: nowrap;
  }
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
  mark {
    outline: 1px solid var(--bad);
    background: var(--bad-wash);
    color: var(--bad);
  }
</style>
