<!-- @component The ranking in a sentence, which keeps the standard in view beside the winner. -->
<script lang="ts">
  import type { Figure } from '../../api/types';
  import { CHECKS, isUnconfirmed } from '../../figures/checked';
  import { rank, reading } from '../../figures/metrics';
  import SchemeName from '../../figures/SchemeName.svelte';
  import { weakness } from '../../figures/schemes';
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
  const best = $derived(ranked.find(({ item }) => comparison.isContender(item)));
  const ahead = $derived(best ? ranked.slice(0, ranked.indexOf(best)) : ranked);
  const unconfirmed = $derived(ahead.find(({ item }) => isUnconfirmed(item)));
  const field = $derived(
    unconfirmed
      ? `the ${ahead.some(({ standing }) => standing === 'broken') ? 'unbroken ' : ''}code that passed known answers`
      : ahead.length
        ? 'the unbroken schemes'
        : comparison.publishedHere.length
          ? 'our figures'
          : 'these figures',
  );
  const weaknessOf = ({ item }: { item: Figure }) => weakness(catalogue.scheme(item.scheme));
  const weak = $derived(best && weaknessOf(best));
  const standard = $derived(ranked.find((it) => isStandard(it.standing) && !weaknessOf(it)));
</script>

{#snippet name(it: Figure)}
  <strong><SchemeName {catalogue} scheme={it.scheme} build={catalogue.build(it)} /></strong>
{/snippet}

{#if best && ranked.length > 1}
  <Notice>
    {@render name(best.item)}
    <StandingBadge standing={best.standing} {weak} />
    leads {field} with {reading(metric, best.value)}.
    {weak}
    {#if unconfirmed}
      {@render name(unconfirmed.item)} has {reading(metric, unconfirmed.value)}, but it {CHECKS[
        unconfirmed.item.checked_by
      ].verdict}, so it may compute something else.
    {/if}
    {#if standard && standard !== best}
      The best standard is {@render name(standard.item)}, with {reading(metric, standard.value)}.
    {/if}
    {#if catalogue.kind(comparison.conditions.kind)?.takes_packets}
      <a href={href('choose', { kind: comparison.conditions.kind })}>See what fits your chip</a>.
    {/if}
  </Notice>
{/if}
