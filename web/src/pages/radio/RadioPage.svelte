<!-- @component A message over the OFDM modem, live, and the tools to look at other signals. -->
<script lang="ts">
  import Constellations from '../../radio/Constellations.svelte';
  import { modulationOf, PHYS, rateName, ratesOf, rateWith, WIFI_RATES } from '../../radio/links';
  import type { Phy } from '../../radio/types';
  import Loading from '../../ui/Loading.svelte';
  import Notice from '../../ui/Notice.svelte';
  import PageHeading from '../../ui/PageHeading.svelte';
  import Section from '../../ui/Section.svelte';
  import Select from '../../ui/Select.svelte';
  import StaleLink from '../../ui/StaleLink.svelte';
  import TextField from '../../ui/TextField.svelte';
  import { viewState } from '../../url/view-state.svelte';
  import Arrival from './Arrival.svelte';
  import BitErrors from './BitErrors.svelte';
  import DialSlider from './DialSlider.svelte';
  import { LiveLink } from './live-link.svelte';
  import OwnRecording from './OwnRecording.svelte';
  import { Quiet } from './quiet';
  import Signal from './Signal.svelte';
  import {
    CIPHERS,
    DIALS,
    faultsOf,
    MAX_MESSAGE_BYTES,
    NO_CIPHER,
    PARAMS,
    type DialName,
    type Values,
  } from './state';
  import StoredSweeps from './StoredSweeps.svelte';

  const FIRST_DIALS: DialName[] = ['snr', 'offset', 'echo'];
  const OTHER_DIALS: DialName[] = ['delay', 'phase', 'clock', 'clip'];
  const RECEIVER_DIALS: DialName[] = ['dc', 'drift', 'iqGain', 'iqPhase'];
  const CURVES_REST_MS = 400;
  const ciphers = [
    ...CIPHERS.map(({ name, title }) => ({ value: name, label: title })),
    { value: NO_CIPHER, label: 'None' },
  ];
  const phys = Object.entries(PHYS).map(([value, label]) => ({ value: value as Phy, label }));

  const view = viewState<Values>(() => PARAMS);
  // Runs ahead of the URL during a drag: browsers limit how often the address may change.
  let values = $derived(view.values);
  const phy: Phy = $derived(values.rate in WIFI_RATES ? '80211a' : 'gnuradio');
  const problem = $derived.by(() => {
    const { length } = new TextEncoder().encode(values.message);
    if (length > MAX_MESSAGE_BYTES)
      return `This is ${length} bytes; the page sends up to ${MAX_MESSAGE_BYTES}.`;
    if (!length && values.cipher === NO_CIPHER) return 'With no cipher, a frame needs a message.';
  });

  const quiet = new Quiet(CURVES_REST_MS);
  const link = new LiveLink(() => {
    const { message, cipher, rate, snr } = values;
    const channel = { ...faultsOf(values), snr_db: snr };
    return problem ? undefined : { message, cipher, waveform: { phy, rate }, channel };
  });
</script>

{#snippet sliders(names: DialName[])}
  <div class="dials">
    {#each names as name (name)}
      <DialSlider
        dial={DIALS[name]}
        value={values[name]}
        disabled={name === 'drift' && values.dc === DIALS.dc.off}
        oninput={(value) => {
          values = { ...values, [name]: value };
          quiet.disturb();
        }}
        onchange={(value) => view.set({ [name]: value }, { replace: true })}
      />
    {/each}
  </div>
{/snippet}

<PageHeading title="Watch a message cross the air">
  The modem, the channel and the cipher all run on this page, as WebAssembly.
</PageHeading>
<StaleLink stale={view.stale} />

<div class="card setup">
  <TextField
    label="Message"
    value={values.message}
    {problem}
    oninput={(event) => view.set({ message: event.currentTarget.value }, { replace: true })}
  />
  <Select
    label="Cipher"
    value={values.cipher}
    options={ciphers}
    onchange={(cipher) => view.set({ cipher })}
  />
  <Select
    label="Waveform"
    value={phy}
    options={phys}
    onchange={(phy) => view.set({ rate: rateWith(phy, modulationOf(values.rate)) })}
  />
  <Select
    label="Modulation"
    value={values.rate}
    options={ratesOf(phy).map((rate) => ({ value: rate, label: rateName(rate) }))}
    onchange={(rate) => view.set({ rate })}
  />
</div>

<Section title="The constellation, stage by stage">
  {#snippet actions()}
    <button type="button" class="quiet" onclick={() => (link.paused = !link.paused)}>
      {link.paused ? 'Resume' : 'Pause'}
    </button>
  {/snippet}
  {#if link.error}<Notice tone="bad">{link.error}</Notice>{/if}
  <Constellations history={link.history} marksWrong />
  {@render sliders(FIRST_DIALS)}
  {#if problem}
    <Notice tone="warn">Nothing is sent until the message is mended.</Notice>
  {:else if link.packet}
    <Arrival packet={link.packet} totals={link.totals} sent={link.sent!} />
  {:else if !link.error}
    <Loading what="the modem" />
  {/if}
  <details>
    <summary>More faults</summary>
    {@render sliders(OTHER_DIALS)}
    {@render sliders(RECEIVER_DIALS)}
  </details>
</Section>

{#if link.packet}
  <Section title="The last frame as it arrived"><Signal picture={link.packet.picture} /></Section>
{/if}
<div class="columns">
  <BitErrors {phy} {view} {quiet} />
  <StoredSweeps {phy} {view} />
</div>
<OwnRecording />

<style>
  .setup {
    display: grid;
    grid-template-columns: minmax(0, 3fr) repeat(3, minmax(0, 1fr));
    align-items: start;
    gap: 0.5rem 0.75rem;
    padding-block: 0.75rem;
  }
  .dials {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(13rem, 1fr));
    gap: 0 1.5rem;
  }
  @media (max-width: 50rem) {
    .setup {
      grid-template-columns: repeat(2, minmax(0, 1fr));
    }
    .setup > :global(:nth-child(-n + 2)) {
      grid-column: 1 / -1;
    }
  }
</style>
