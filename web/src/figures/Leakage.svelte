<!-- @component Verdicts of the search for timing leaks, with the line at fault. -->
<script lang="ts">
  import type { Leak } from '../api/types';
  import { count } from '../format/numbers';
  import Badge from '../ui/Badge.svelte';
  import type { Catalogue } from './catalogue';

  let { leaks, catalogue }: { leaks: Leak[]; catalogue: Catalogue } = $props();

  const TONES = { 'none-found': 'good', address: 'warn', timing: 'bad' } as const;
  const MEANINGS = {
    timing: 'a branch or a cycle count depends on a secret.',
    address: 'a memory address depends on a secret, which matters where there is a cache.',
    'none-found': 'evidence, not proof, since only a few secrets were tried.',
  };

  const place = (leak: Leak) => catalogue.targets.findIndex(({ name }) => name === leak.target);
  const ordered = $derived(
    leaks.toSorted((a, b) => place(a) - place(b) || b.operation.localeCompare(a.operation)),
  );
</script>

<ul class="plain stack tight small">
  {#each ordered as leak, i (i)}
    <li>
      <span><Badge text={leak.verdict} tone={TONES[leak.verdict]} /></span>
      <span>
        <strong>{catalogue.targetTitle(leak.target)}, {leak.operation}</strong>
        <span class="muted">-{leak.opt}, {count(leak.runs, 'run')}.</span>
        {#if leak.where}<code>{leak.where}</code>{/if}
        {#if leak.verdict !== 'none-found'}{leak.detail}{/if}
      </span>
    </li>
  {/each}
</ul>
<p class="muted small">
  {#each Object.entries(MEANINGS).filter( ([name]) => leaks.some((leak) => leak.verdict === name) ) as [name, meaning] (name)}
    <span class="meaning"><strong>{name}</strong>: {meaning}</span>
  {/each}
</p>

<style>
  li {
    display: grid;
    grid-template-columns: 5.6rem minmax(0, 1fr);
  }
  .meaning {
    display: block;
  }
</style>
