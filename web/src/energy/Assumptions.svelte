<!-- @component What an energy figure takes on trust. -->
<script lang="ts">
  import Badge from '../ui/Badge.svelte';

  let { assumptions }: { assumptions: string[] } = $props();
</script>

{#each assumptions as text (text)}
  <p class="small muted"><Badge text="Assumption" tone="warn" /> {text}</p>
{/each}
