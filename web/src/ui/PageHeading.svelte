<!-- @component A page's title and the sentence under it. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  let { title, children }: { title: string; children?: Snippet } = $props();
</script>

<div>
  <h1>{title}</h1>
  {#if children}<p class="muted">{@render children()}</p>{/if}
</div>

<style>
  p {
    margin-top: 0.2rem;
    font-size: clamp(0.8125rem, 2vw, 0.9375rem);
  }
</style>
