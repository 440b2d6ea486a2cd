<!-- @component The ranking in a sentence, which keeps the standard in view beside the winner. -->
<script lang="ts">
  import { rank, reading } from '../../figures/metrics';
  import { isStandard } from '../../format/words';
  import Notice from '../../ui/Notice.svelte';
  import StandingBadge from '../../ui/StandingBadge.svelte';
  import { href } from '../../url/href';
  import type { Comparison } from './comparison';

  let { comparison }: { comparison: Comparison } = $props();

  const { catalogue, metric } = $derived(comparison);
  const ranked = $derived(
    rank(comparison.here, metric, comparison.mhz).map((entry) => ({
      ...entry,
      standing: catalogue.scheme(entry.item.scheme)!.standing,
    })),
  );
  const best = $derived(ranked.find(({ standing }) => standing !== 'broken'));
  const standard = $derived(ranked.find(({ standing }) => isStandard(standing)));
</script>

{#if best && ranked.length > 1}
  <Notice>
    <strong>{catalogue.name(best.item)}</strong>
    <StandingBadge standing={best.standing} />
    leads {best === ranked[0] ? 'these figures' : 'the unbroken schemes'} with {reading(
      metric,
      best.value,
    )}.
    {#if standard && standard !== best}
      The best standard is <strong>{catalogue.name(standard.item)}</strong>, with {reading(
        metric,
        standard.value,
      )}.
    {/if}
    {#if catalogue.kind(comparison.conditions.kind)?.takes_packets}
      <a href={href('choose', { kind: comparison.conditions.kind })}>See what fits your part</a>.
    {/if}
  </Notice>
{/if}
