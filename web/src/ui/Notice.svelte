<!-- @component A message set off from the page, and announced by screen readers. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { manual } from '../url/manual';
  import type { Tone } from './tone';
  import { troubleSection } from './trouble';

  interface Props {
    tone?: Tone;
    /** The section of the manual that explains it. A failure has its page's by default. */
    help?: string;
    children: Snippet;
  }
  let { tone = 'neutral', help, children }: Props = $props();

  const ofPage = troubleSection();
  const section = $derived(help ?? (tone === 'bad' ? ofPage() : ''));
</script>

<div class="notice {tone}">
  <div role={tone === 'bad' ? 'alert' : 'status'}>{@render children()}</div>
  {#if section}
    <!-- In a tab of its own, so that a form keeps its files. -->
    <a href={manual(section)} target="_blank">Help</a>
  {/if}
</div>

<style>
  .notice {
    display: flex;
    align-items: baseline;
    gap: 0.8rem;
    padding: 0.55rem 0.8rem;
    border-radius: var(--radius);
    background: var(--accent-wash);
    font-size: 0.875rem;
    overflow-wrap: anywhere;
  }
  [role] {
    flex: 1;
    min-width: 0;
  }
  a {
    flex: none;
  }
  .good {
    background: var(--good-wash);
  }
  .warn {
    background: var(--warn-wash);
  }
  .bad {
    background: var(--bad-wash);
  }
</style>
