<!-- @component Lets wide or long content scroll inside its card, by keyboard too. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    label: string;
    /** Shows every row, where one below the fold would be missed. */
    whole?: boolean;
    children: Snippet;
  }
  let { label, whole = false, children }: Props = $props();
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div role="group" aria-label={label} tabindex="0" class={{ whole }}>{@render children()}</div>

<style>
  div {
    position: relative;
    max-height: 36rem;
    overflow: auto;
  }
  .whole {
    max-height: none;
  }
  div :global(thead th) {
    position: sticky;
    top: 0;
    background: var(--surface);
  }
</style>
