<!-- @component How far a scheme has been scrutinised. -->
<script lang="ts">
  import { isStandard, STANDINGS } from '../format/words';
  import Badge from './Badge.svelte';

  let { standing }: { standing: string } = $props();

  const tone = $derived(
    isStandard(standing)
      ? 'good'
      : standing === 'broken'
        ? 'bad'
        : standing === 'research'
          ? 'warn'
          : 'neutral',
  );
</script>

<Badge text={STANDINGS[standing] ?? standing} {tone} />
