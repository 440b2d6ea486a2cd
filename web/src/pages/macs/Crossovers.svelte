<!-- @component Which MAC leads at which length, and behind a fold every change of order. -->
<script lang="ts">
  import DataTable from '../../charts/DataTable.svelte';
  import { tableOf } from '../../charts/table';
  import { count, figure } from '../../format/numbers';
  import { cheapestAt, crossovers, type Line } from './crossovers';

  let { lines }: { lines: Line[] } = $props();

  const all = $derived(crossovers(lines));
  const leads = $derived(all.filter(({ isLead }) => isLead));
  const shortest = $derived(Math.min(...lines.map(({ points }) => points[0]!.x)));
  const table = $derived(
    tableOf(all, {
      'About (bytes)': ({ at }) => Math.round(at),
      'Faster above': ({ after }) => after,
      'Faster below': ({ before }) => before,
      'Measured at': ({ from, to }) => `${figure(from)} and ${figure(to)}`,
    }),
  );
</script>

{#if lines.length > 1}
  <ul class="plain stack tight small" aria-label="Crossovers">
    <li>
      <strong>{cheapestAt(lines, shortest)?.label}</strong> is fastest at {count(shortest, 'byte')}.
      {#if !leads.length}No other overtakes it here.{/if}
    </li>
    {#each leads as { after, at, from, to }, i (i)}
      <li>
        <strong>{after}</strong> takes the lead at about {count(Math.round(at), 'byte')}
        <span class="muted">(between the measured {figure(from)} and {figure(to)}).</span>
      </li>
    {/each}
  </ul>
{/if}
{#if all.length}
  <details>
    <summary>{count(all.length, 'crossover')} in all</summary>
    <DataTable label="Every crossover" {table} />
  </details>
{/if}
