<!-- @component Chooses a stored handshake, and gives its totals and its files. -->
<script lang="ts">
  import { IS_STATIC } from '../../api/mode';
  import { distinct, type Catalogue } from '../../figures/catalogue';
  import { count, figure, percent } from '../../format/numbers';
  import { listed } from '../../format/words';
  import CopyButton from '../../ui/CopyButton.svelte';
  import Notice from '../../ui/Notice.svelte';
  import Section from '../../ui/Section.svelte';
  import Select from '../../ui/Select.svelte';
  import Stats from '../../ui/Stats.svelte';
  import type { View } from './state';
  import { coresOf, captureOf, recordingOf, linkOf, ms, nameOf, type Handshake } from './stored';

  interface Props {
    run: Handshake;
    runs: Handshake[];
    catalogue: Catalogue;
    view: View;
  }
  let { run, runs, catalogue, view }: Props = $props();

  const options = $derived(
    runs.map((it) => ({
      value: String(it.id),
      label: `${nameOf(catalogue, it)}, ${coresOf(catalogue, it)}, seed ${it.seed}${it.established ? '' : ', failed'}`,
      group: linkOf(it),
    })),
  );
  const stats = $derived([
    {
      label: run.established ? 'Established in' : 'Failed after',
      value: ms(run.total_ms),
      note: count(run.retransmissions, 'retransmission'),
    },
    {
      label: 'Computing',
      value: ms(run.crypto_ms),
      note: listed(distinct(run.ends.map(({ accuracy }) => accuracy))),
    },
    {
      label: 'On the air',
      value: ms(run.air_ms),
      note: `${run.link.basis}, ${count(run.air_bytes, 'byte')}`,
    },
    ...(run.break_even_kbps
      ? [
          {
            label: 'Cipher is the bottleneck above',
            value: `${figure(run.break_even_kbps)} kbit/s`,
          },
        ]
      : []),
    ...(run.data_ms === null
      ? []
      : [
          {
            label: 'Data phase',
            value: ms(run.data_ms),
            note: `${count(run.records_opened, 'record')} opened`,
          },
        ]),
  ]);
</script>

<Section title={nameOf(catalogue, run)} note="{coresOf(catalogue, run)}. {linkOf(run)}.">
  {#snippet actions()}
    <a class="button quiet" href={captureOf(run)} download="handshake-{run.id}.pcap">
      Download pcap
    </a>
    {#if !IS_STATIC && run.link.basis !== 'timed'}
      <a class="button quiet" href={recordingOf(run)} download="handshake-{run.id}.sigmf">
        Download SigMF
      </a>
    {/if}
    {#if run.command}<CopyButton label="Copy the command" text={() => run.command!} />{/if}
  {/snippet}
  {#if !run.established}<Notice tone="warn">Not established. {run.reason}</Notice>{/if}
  <Stats {stats} />
  {#if run.established}
    <Notice>
      <strong>It is the {run.crypto_ms > run.air_ms ? 'cipher' : 'radio'}.</strong>
      Computing is {percent(run.crypto_ms / (run.crypto_ms + run.air_ms))} of the time spent computing
      or on the air.
    </Notice>
  {/if}
  {#if run.link.notes.length}<p class="small muted">{run.link.notes.join(' ')}</p>{/if}
  <Select
    label="Stored handshake"
    value={String(run.id)}
    {options}
    onchange={(shown) => view.set({ shown, frame: null })}
  />
</Section>
