<!-- @component A recording's frames, of which one is open. -->
<script lang="ts">
  import { count, figure } from '../../format/numbers';
  import Constellations from '../../radio/Constellations.svelte';
  import { MODULATIONS, PHYS, rateName } from '../../radio/links';
  import type { RadioWorker } from '../../radio/radio-worker';
  import type { Recording } from '../../radio/recording';
  import type { Phy, Profile, SampleType } from '../../radio/types';
  import Badge from '../../ui/Badge.svelte';
  import { latest } from '../../ui/latest.svelte';
  import Loading from '../../ui/Loading.svelte';
  import Notice from '../../ui/Notice.svelte';
  import Scroller from '../../ui/Scroller.svelte';
  import Select from '../../ui/Select.svelte';
  import Signal from './Signal.svelte';

  let { recording, worker }: { recording: Recording; worker: RadioWorker } = $props();

  const PAGE = 10;
  const DEFAULTS = {
    phy: 'gnuradio',
    rate: 'qpsk',
    crc: true,
    scramble: false,
    pilots: 'fixed',
  } as const;
  const SAMPLE_TYPES = { '': 'Choose…', cf32: 'cf32', ci16: 'ci16', ci8: 'ci8' };

  const optionsOf = <T extends string>(labels: Record<T, string>) =>
    Object.entries<string>(labels).map(([value, label]) => ({ value: value as T, label }));

  let chosen = $state<Partial<Profile>>({});
  let chosenType = $state<SampleType | ''>('');
  const settings = $derived({ ...DEFAULTS, ...recording.settings, ...chosen });
  const sampleType = $derived(recording.sampleType ?? chosenType);
  const profile: Profile = $derived(settings.phy === '80211a' ? { phy: settings.phy } : settings);

  const listed = latest(async () =>
    sampleType ? worker.run('listFrames', recording, sampleType, profile) : undefined,
  );
  // A list made under earlier settings is not shown under these.
  const listing = $derived(
    listed.value?.sampleType === sampleType &&
      JSON.stringify(listed.value.profile) === JSON.stringify(profile)
      ? listed.value
      : undefined,
  );
  let open = $derived(listing ? 0 : -1);
  const first = $derived(open - (open % PAGE));
  const inspected = latest(async () => {
    const [number, frame] = [open + 1, listing?.frames[open]];
    if (!listing || !frame) return;
    const picture = await worker.run(
      'inspectFrame',
      recording,
      listing.sampleType,
      listing.profile,
      frame,
    );
    return { number, frame, picture };
  });
</script>

{#snippet toggle(name: 'crc' | 'scramble', label: string)}
  <Select
    {label}
    value={settings[name] ? 'on' : 'off'}
    options={optionsOf({ on: 'On', off: 'Off' })}
    onchange={(value) => (chosen[name] = value === 'on')}
  />
{/snippet}

<div class="fields">
  {#if !recording.sampleType}
    <Select
      label="Sample type"
      value={chosenType}
      options={optionsOf(SAMPLE_TYPES)}
      onchange={(type) => (chosenType = type)}
    />
  {/if}
  <Select
    label="Read as"
    value={settings.phy}
    options={optionsOf<Phy>(PHYS)}
    onchange={(phy) => (chosen.phy = phy)}
  />
  {#if settings.phy === 'gnuradio'}
    <Select
      label="Payload"
      value={settings.rate}
      options={optionsOf<string>(MODULATIONS)}
      onchange={(rate) => (chosen.rate = rate)}
    />
    {@render toggle('crc', 'CRC-32')}
    {@render toggle('scramble', 'Scrambling')}
    <Select
      label="Pilots"
      value={settings.pilots}
      options={optionsOf({ fixed: 'Fixed', polarity: 'Polarity' })}
      onchange={(pilots) => (chosen.pilots = pilots)}
    />
  {/if}
</div>

{#if !sampleType}
  <Notice>{recording.name} does not say what its samples are: choose their type.</Notice>
{:else if listed.error}
  <Notice tone="bad">{listed.error}</Notice>
{:else if !listing}
  <Loading what="the frames" />
{:else}
  <Notice tone={listing.total > listing.bad ? 'good' : 'warn'}>
    {recording.name}: {count(listing.total, 'frame')}, {figure(listing.bad)} with a bad CRC.
    {#if listing.total === listing.bad}Check the settings above.{/if}
    {#if listing.total > listing.frames.length}The first {figure(listing.frames.length)} are listed.{/if}
  </Notice>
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
                {#if frame.crc_ok === null}none{:else}<Badge
                    text={frame.crc_ok ? 'good' : 'bad'}
                    tone={frame.crc_ok ? 'good' : 'bad'}
                  />{/if}
              </td>
              <td class="number">{figure(frame.start)}</td>
              <td class="number">{figure(frame.hex.length / 2)}</td>
              <td class="number">{frame.snr_db.toFixed(1)}</td>
              <td class="number">{frame.evm_db.toFixed(1)}</td>
              <td class="number">{frame.frequency_offset.toFixed(3)}</td>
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
    <pre>{frame.hex}</pre>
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
