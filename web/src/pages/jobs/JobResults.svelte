<!-- @component What a job has measured so far, and what it could not. -->
<script lang="ts">
  import type { Job } from '../../api/types';
  import DataTable from '../../charts/DataTable.svelte';
  import { tableOf } from '../../charts/table';
  import type { Catalogue } from '../../figures/catalogue';
  import { firstLine, REASONS } from '../../figures/gaps';
  import { comparisonLink } from '../../figures/link';
  import { count } from '../../format/numbers';
  import Badge from '../../ui/Badge.svelte';
  import Section from '../../ui/Section.svelte';
  import { href } from '../../url/href';

  let { job, catalogue }: { job: Job; catalogue: Catalogue } = $props();

  const table = $derived(
    tableOf(
      job.results,
      {
        Implementation: (it) => catalogue.name(it),
        Core: (it) => catalogue.targetTitle(it.target),
        Operation: (it) => it.operation,
        Level: (it) => `-${it.opt}`,
        'Message (B)': (it) => it.message_bytes,
        'AD (B)': (it) => it.ad_bytes,
        Cycles: (it) => it.cycles,
        'Flash (B)': (it) => it.flash_bytes,
        'RAM (B)': (it) => it.ram_bytes,
        Accuracy: (it) => it.accuracy,
      },
      (it) => href(`result/${it.id}`),
    ),
  );
  // A failure is told in full above, as the job's error.
  const gaps = $derived(job.gaps.filter(({ reason }) => reason !== 'failed'));
</script>

{#if job.results.length || gaps.length}
  <Section title="Results">
    {#snippet actions()}
      {#if job.results[0]}<a class="button primary" href={comparisonLink(job.results[0])}>
          See in the charts
        </a>{/if}
    {/snippet}
    {#if job.results.length}<DataTable label="The job's figures" {table} />{/if}
    {#each gaps as gap, i (i)}
      <p class="small">
        <Badge text={REASONS[gap.reason]} tone="warn" />
        <strong>
          {catalogue.name(gap)}, {catalogue.targetTitle(gap.target)}, {count(
            gap.message_bytes,
            'byte',
          )}.
        </strong>
        {firstLine(gap.message)}
      </p>
    {/each}
  </Section>
{/if}
