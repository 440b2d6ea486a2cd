<!-- @component A cost, with its change from an earlier one if there is one. -->
<script lang="ts">
  import { change, figure } from '../format/numbers';
  import Badge from '../ui/Badge.svelte';

  let { value, before }: { value: number; before?: number } = $props();
</script>

{#if before !== undefined}
  <Badge
    text={change(before, value)}
    tone={value === before ? 'neutral' : value < before ? 'good' : 'bad'}
  />
{/if}
{figure(value)}
