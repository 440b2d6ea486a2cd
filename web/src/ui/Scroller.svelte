<!-- @component Lets wide or long content scroll inside its card, by keyboard too. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  let { label, children }: { label: string; children: Snippet } = $props();
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div role="group" aria-label={label} tabindex="0">{@render children()}</div>

<style>
  div {
    position: relative;
    max-height: 36rem;
    overflow: auto;
  }
  div :global(thead th) {
    position: sticky;
    top: 0;
    background: var(--surface);
  }
</style>
