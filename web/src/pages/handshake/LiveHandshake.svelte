<!-- @component Both ends and the modem in the browser, with the user in the middle. -->
<script lang="ts">
  import { SCHEMES } from '../../ciphers/scheme';
  import { ROLES } from '../../handshake/endpoint';
  import { HandshakeWorker } from '../../handshake/handshake-worker';
  import { MODULES } from '../../handshake/modules';
  import { MOST_MOVES, type Move } from '../../handshake/moves';
  import Badge from '../../ui/Badge.svelte';
  import Empty from '../../ui/Empty.svelte';
  import { latest } from '../../ui/latest.svelte';
  import Loading from '../../ui/Loading.svelte';
  import Notice from '../../ui/Notice.svelte';
  import NumberField from '../../ui/NumberField.svelte';
  import Section from '../../ui/Section.svelte';
  import Select from '../../ui/Select.svelte';
  import FrameView from './FrameView.svelte';
  import LiveEvents from './LiveEvents.svelte';
  import { QUANTITIES, type Params, type Values, type View } from './state';

  let { view, params }: { view: View; params: Params } = $props();

  const FLOWS = {
    wifi: { label: 'Wi-Fi 4-way', client: 'Station', server: 'Access point' },
    coap: { label: 'CoAP 6-way', client: 'Client', server: 'Server' },
  };
  const TONES = { running: 'neutral', established: 'good', failed: 'bad' } as const;
  const schemeNamed = (name: string) => SCHEMES.find((scheme) => scheme.name === name)!;

  const values = $derived(view.values);
  const titles = $derived(FLOWS[values.flow]);
  const ciphers = $derived(
    MODULES.filter(({ protocol }) => protocol === values.flow).map(({ scheme, construction }) => ({
      value: scheme,
      label: `${schemeNamed(scheme).title}, ${construction} construction`,
    })),
  );

  const worker = new HandshakeWorker();
  const session = latest(() => {
    const { flow, cipher, wrongKey, snr, seed, moves } = values;
    const keyBytes = schemeNamed(cipher).sizes.key;
    return worker.run(
      'playHandshake',
      flow,
      { scheme: cipher, keyBytes, wrongKey, snrDb: snr, seed },
      moves,
    );
  });
  const events = $derived(session.value?.events ?? []);
  const openIndex = $derived(values.frame ?? events.findLastIndex(({ frame }) => frame));
  const open = $derived(events[openIndex]);
  const isFull = $derived(values.moves.length >= MOST_MOVES);

  const restart = (change: Partial<Values> = {}) => view.set({ ...change, moves: [], frame: null });
  const make = (...moves: Move[]) =>
    view.set({ moves: [...values.moves, ...moves].slice(0, MOST_MOVES), frame: null });
</script>

{#snippet button(label: string, move: Move, applies: unknown, primary = false)}
  <button
    type="button"
    class={{ primary }}
    disabled={!applies || isFull}
    onclick={() => make(move)}
  >
    {label}
  </button>
{/snippet}

<div class="card fields">
  <Select
    label="Protocol"
    value={values.flow}
    options={(['wifi', 'coap'] as const).map((value) => ({ value, label: FLOWS[value].label }))}
    onchange={(flow) => restart({ flow })}
  />
  <Select
    label="Scheme"
    value={values.cipher}
    options={ciphers}
    onchange={(cipher) => restart({ cipher })}
  />
  <Select
    label="Wrong key"
    value={values.wrongKey}
    options={[
      { value: 'neither' as const, label: 'Neither end' },
      ...ROLES.map((value) => ({ value, label: titles[value] })),
    ]}
    onchange={(wrongKey) => restart({ wrongKey })}
  />
  <NumberField
    label="SNR, dB"
    value={values.snr}
    quantity={QUANTITIES.snr}
    onchange={(snr) => restart({ snr: snr ?? params.snr.fallback })}
  />
  <NumberField
    label="Seed"
    value={values.seed}
    quantity={QUANTITIES.seed}
    onchange={(seed) => restart({ seed: seed ?? params.seed.fallback })}
  />
</div>

<div class="columns">
  <Section
    title="You are the air"
    note="The C that runs on the cores, with each scheme’s ref, as WebAssembly. Frames cross the modem as QPSK with no CRC. Nothing here is timed."
  >
    {#snippet actions()}
      <button type="button" class="quiet" disabled={!values.moves.length} onclick={() => restart()}>
        Start again
      </button>
    {/snippet}
    {#if session.error}
      <Notice tone="bad">{session.error}</Notice>
    {:else if !session.value}
      <Loading what="the two ends" />
    {:else}
      {const { next, waiting, ends } = $derived(session.value)}
      <div class="ends">
        {#each ROLES as role (role)}
          {const end = $derived(ends[role])}
          <div role="group" aria-label={titles[role]}>
            <strong>{titles[role]}</strong>
            <Badge text={end.status} tone={TONES[end.status]} />
            <p class="small muted">
              {#if end.key}Traffic key <code>{end.key}</code>{:else}No key{end.reason
                  ? `: ${end.reason}`
                  : ' yet'}{/if}
            </p>
          </div>
        {/each}
      </div>
      <Notice>
        {#if isFull}
          A session takes {MOST_MOVES} moves at most. Start again to go on.
        {:else if next}
          <strong>{next.name}</strong> is leaving the {titles[next.sender].toLowerCase()}.
        {:else if waiting}
          The air is empty, and the {titles[waiting].toLowerCase()} is waiting.
        {:else if ends.client.key && ends.client.key === ends.server.key}
          Both ends hold the same key. Send a record, or replay a frame.
        {:else}
          The handshake has failed.
        {/if}
      </Notice>
      <div class="row">
        {@render button('Deliver', 'deliver', next, true)}
        {@render button('Drop', 'drop', next)}
        {@render button('Corrupt', 'corrupt', next)}
        {@render button('Time out', 'timeout', waiting)}
        {@render button('Run to the end', 'finish', next || waiting)}
        {@render button('Send a record', 'record', ends.client.key)}
      </div>
      <LiveEvents
        {events}
        {titles}
        open={openIndex}
        onopen={(frame) => view.set({ frame }, { replace: true })}
        onreplay={(index) => make(`replay${index}`)}
      />
    {/if}
  </Section>
  <Section title={open?.frame ? `Frame “${open.name}”` : 'Frame'}>
    {#if open?.frame}
      <FrameView hex={open.frame.hex} crossing={open.crossing} />
    {:else}
      <Empty title="No frame is open">Deliver one to see its bytes and its constellation.</Empty>
    {/if}
  </Section>
</div>

<style>
  .ends {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: var(--gap);
  }
  .ends > :last-child {
    text-align: right;
  }
</style>
