<!-- @component The implementations with no bar: why, and a button that measures them. -->
<script lang="ts">
  import { firstLine, REASONS } from '../../figures/gaps';
  import MeasureButton from '../../jobs/MeasureButton.svelte';
  import Badge from '../../ui/Badge.svelte';
  import type { Comparison, Missing } from './comparison';
  import { requestFor } from './conditions';

  let { comparison }: { comparison: Comparison } = $props();

  const { catalogue, conditions } = $derived(comparison);
  const missing = $derived(
    comparison.schemes.flatMap((scheme) => comparison.missing(scheme, conditions.target)),
  );
  const unmeasured = $derived(missing.filter(({ reason }) => reason === 'not-measured'));
  const name = (it: Missing) => `${catalogue.title(it.scheme)} ${it.implementation}`;
</script>

{#if missing.length}
  <ul class="plain stack tight small" aria-label="Missing figures">
    {#each missing.filter((it) => !unmeasured.includes(it)) as it (name(it))}
      <li>
        <Badge text={REASONS[it.reason]} tone={it.reason === 'failed' ? 'bad' : 'warn'} />
        <strong>{name(it)}.</strong>
        {firstLine(it.message)}
        <MeasureButton
          label="Measure again"
          requests={it.reason === 'failed' ? catalogue.requests(requestFor(conditions), [it]) : []}
        />
      </li>
    {/each}
    {#if unmeasured.length}
      <li>
        <Badge text={REASONS['not-measured']} />
        {unmeasured.map(name).join(', ')}
        <MeasureButton requests={catalogue.requests(requestFor(conditions), unmeasured)} />
      </li>
    {/if}
  </ul>
{/if}

<style>
  li {
    overflow-wrap: anywhere;
  }
</style>
