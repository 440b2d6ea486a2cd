<!-- @component A scheme's standing and any leak verdict; for an upload, that it is one and how it was checked. -->
<script lang="ts">
  import type { Figure, Leak } from '../../api/types';
  import { CHECKS, isUnconfirmed } from '../../figures/checked';
  import { LEAK_TONES } from '../../figures/leaks';
  import { weakness, type Implementation, type Scheme } from '../../figures/schemes';
  import Badge from '../../ui/Badge.svelte';
  import StandingBadge from '../../ui/StandingBadge.svelte';

  interface Props {
    of: {
      scheme: Scheme;
      implementation: Implementation;
      figure?: Figure;
      verdict?: Leak['verdict'];
    };
  }
  let { of }: Props = $props();

  const { scheme, implementation, figure } = $derived(of);
</script>

{#if scheme.standing !== 'upload'}<StandingBadge
    standing={scheme.standing}
    weak={weakness(scheme)}
  />{/if}
{#if of.verdict}<Badge text="leaks: {of.verdict}" tone={LEAK_TONES[of.verdict]} />{/if}
{#if implementation.uploadId}
  <Badge text="Uploaded code" tone="accent" />
  {#if figure}
    {const { verdict, against } = $derived(CHECKS[figure.checked_by])}
    {#if isUnconfirmed(figure)}
      <Badge text={verdict} tone="warn" />
    {:else}
      <Badge text="checked against {against}" />
    {/if}
  {/if}
{/if}
