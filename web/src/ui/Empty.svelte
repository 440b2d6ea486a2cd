<!-- @component Stands where there is nothing to show, and says what to do about it. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  let { title, children }: { title: string; children?: Snippet } = $props();
</script>

<div class="stack tight">
  <strong>{title}</strong>
  {#if children}<div class="muted small">{@render children()}</div>{/if}
</div>

<style>
  .stack {
    justify-items: center;
    padding: 2rem 1rem;
    border: 1px dashed var(--line-strong);
    border-radius: var(--radius);
    text-align: center;
  }
</style>
