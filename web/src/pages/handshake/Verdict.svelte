<!-- @component Whether it is the cipher or the radio, from shares that add up to the total. -->
<script lang="ts">
  import { percent } from '../../format/numbers';
  import Notice from '../../ui/Notice.svelte';
  import { agreesOnKey } from './key-agreement';
  import { ms, type Handshake } from './stored';

  let { run }: { run: Handshake } = $props();

  const CULPRITS = { cipher: 'cipher', radio: 'radio', losses: 'waiting after lost frames' };

  const { shares, total_ms } = $derived(run);
  const culprit = $derived(
    shares.verdict === 'cipher' && agreesOnKey(run) ? 'key agreement' : CULPRITS[shares.verdict],
  );
  const sum = (field: 'cycles' | 'stall_cycles') =>
    run.ends.reduce((all, end) => all + (end[field] ?? 0), 0);
  const stalled = $derived(sum('stall_cycles') / sum('cycles'));
  const share = (part: number) => percent(part / total_ms);
</script>

<Notice>
  <strong>It is the {culprit}.</strong>
  Of {ms(total_ms)}, computing is {share(shares.computing_ms)}, the air {share(shares.air_ms)} and waiting
  {share(shares.waiting_ms)}.
  {#if shares.gaps_ms}The link’s own pauses count for the radio.{/if}
  {#if stalled}Of the cycles, {percent(stalled)} wait for flash, since a handshake starts with empty caches.{/if}
</Notice>
