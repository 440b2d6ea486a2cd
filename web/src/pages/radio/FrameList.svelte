<!-- @component A recording's frames, of which one is open. -->
<script lang="ts">
  import { count, figure, fixed } from '../../format/numbers';
  import Constellations from '../../radio/Constellations.svelte';
  import { crcVerdict } from '../../radio/fcs';
  import FrameBytes from '../../radio/FrameBytes.svelte';
  import { PHYS, rateName } from '../../radio/links';
  import type { RadioWorker } from '../../radio/radio-worker';
  import type { Recording } from '../../radio/recording-files';
  import { mayBe80211n, otherPhy } from '../../radio/suspicions';
  import Badge from '../../ui/Badge.svelte';
  import { latest } from '../../ui/latest.svelte';
  import Loading from '../../ui/Loading.svelte';
  import Notice from '../../ui/Notice.svelte';
  import Scroller from '../../ui/Scroller.svelte';
  import { noChoices, requestOf } from './recording-choices';
  import RecordingSettings from './RecordingSettings.svelte';
  import Signal from './Signal.svelte';

  let { recording, worker }: { recording: Recording; worker: RadioWorker } = $props();

  const PAGE = 10;

  let choices = $state(noChoices());
  const request = $derived(requestOf(recording, choices));
  const listed = latest(async () => {
    if ('question' in request) return;
    const asked = request;
    const listing = await worker.run('listFrames', recording, asked.source, asked.waveform);
    return { asked, listing };
  });
  // A list made under earlier settings is not shown under these.
  const listing = $derived(listed.value?.asked === request ? listed.value.listing : undefined);
  // The receiver of 802.11a always checks for an FCS, so only the metadata can say that none was sent.
  const hasFcs = $derived(listing?.waveform.phy === '80211a' && recording.settings.crc !== false);
  const hasCrc = $derived(listing?.waveform.phy !== '80211a' || hasFcs);
  const bad = $derived(hasCrc ? (listing?.bad ?? 0) : 0);
  let open = $derived(listing ? 0 : -1);
  const first = $derived(open - (open % PAGE));
  const inspected = latest(async () => {
    const [number, frame] = [open + 1, listing?.frames[open]];
    if (!listing || !frame) return;
    const picture = await worker.run(
      'inspectFrame',
      recording,
      listing.source,
      listing.waveform,
      frame,
    );
    return { number, frame, picture };
  });
</script>

<RecordingSettings {recording} bind:choices />

{#if 'question' in request}
  <Notice>{request.question}</Notice>
{:else if listed.error}
  <Notice tone="bad">{recording.name}: {listed.error}</Notice>
{:else if !listing}
  <Loading what="the frames" />
{:else}
  <Notice tone={listing.total > bad ? 'good' : 'warn'}>
    {recording.name}: {count(listing.total, 'frame')}, {figure(bad)} with a bad CRC.
    {#if listing.seen.length && (bad || !listing.total)}{listing.seen.join(' ')} Check the settings above.{/if}
    {#if listing.total > listing.frames.length}The first {figure(listing.frames.length)} are listed.{/if}
  </Notice>
  {#if hasFcs && mayBe80211n(listing.frames)}
    <Notice>
      This may be 802.11n, which the modem cannot decode. Its frames show as 6 Mbit/s with a bad
      CRC.
    </Notice>
  {:else if listing.total === bad && recording.settings.phy !== listing.waveform.phy}
    {const other = $derived(otherPhy(listing.waveform.phy))}
    <Notice>
      It was read as the {PHYS[listing.waveform.phy]} waveform, and may hold the other one.
      <button type="button" class="quiet" onclick={() => (choices.waveform.phy = other)}>
        Try {PHYS[other]}
      </button>
    </Notice>
  {/if}
  {#each listing.warnings as warning (warning)}<Notice tone="warn">{warning}</Notice>{/each}
  {#if listing.total}
    <Scroller label="Frames">
      <table>
        <thead>
          <tr>
            {#each ['Frame', 'Rate', 'CRC'] as heading (heading)}<th scope="col">
                {heading}
              </th>{/each}
            {#each ['At sample', 'Bytes', 'SNR, dB', 'EVM, dB', 'Offset, spacings'] as heading (heading)}
              <th scope="col" class="number">{heading}</th>
            {/each}
          </tr>
        </thead>
        <tbody>
          {#each listing.frames.slice(first, first + PAGE) as frame, i (frame)}
            {const verdict = $derived(crcVerdict(frame, hasCrc))}
            <tr>
              <td>
                <button
                  type="button"
                  class={['quiet', { primary: open === first + i }]}
                  aria-label="Frame {first + i + 1}"
                  aria-pressed={open === first + i}
                  onclick={() => (open = first + i)}
                >
                  {first + i + 1}
                </button>
              </td>
              <td>{rateName(frame.rate)}</td>
              <td>
                {#if verdict === 'none'}none{:else}<Badge text={verdict} tone={verdict} />{/if}
              </td>
              <td class="number">{figure(frame.start)}</td>
              <td class="number">{figure(frame.hex.length / 2)}</td>
              <td class="number">{fixed(frame.snr_db, 1)}</td>
              <td class="number">{fixed(frame.evm_db, 1)}</td>
              <td class="number">{fixed(frame.frequency_offset, 3)}</td>
            </tr>
          {/each}
        </tbody>
      </table>
    </Scroller>
  {/if}
  {#if listing.frames.length > PAGE}
    <div class="row">
      <button type="button" class="quiet" disabled={!first} onclick={() => (open = first - PAGE)}>
        Earlier frames
      </button>
      <button
        type="button"
        class="quiet"
        disabled={first + PAGE >= listing.frames.length}
        onclick={() => (open = first + PAGE)}
      >
        Later frames
      </button>
    </div>
  {/if}
  {#if inspected.error}
    <Notice tone="bad">{inspected.error}</Notice>
  {:else if inspected.value}
    {const { number, frame, picture } = $derived(inspected.value)}
    <h3>Frame {number}</h3>
    <FrameBytes hex={frame.hex} {hasFcs} />
    <Constellations history={picture.dots ? [picture.dots] : []} />
    <Signal {picture} />
  {/if}
{/if}

<style>
  td {
    padding-block: 0.25rem;
    white-space: nowrap;
  }
</style>
