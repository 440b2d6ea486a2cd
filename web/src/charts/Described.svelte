<!-- @component Gives a mark its tooltip, its name for screen readers and, if it has one, its link. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    mark: { description: string; href?: string };
    children: Snippet;
  }
  let { mark, children }: Props = $props();
</script>

<g role={mark.href ? undefined : 'img'} aria-label={mark.href ? undefined : mark.description}>
  <title>{mark.description}</title>
  {#if mark.href}
    <a href={mark.href} aria-label={mark.description}>{@render children()}</a>
  {:else}
    {@render children()}
  {/if}
</g>
