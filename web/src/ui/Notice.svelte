<!-- @component A message set off from the page, and announced by screen readers. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Tone } from './tone';

  let { tone = 'neutral', children }: { tone?: Tone; children: Snippet } = $props();
</script>

<div class={tone} role={tone === 'bad' ? 'alert' : 'status'}>{@render children()}</div>

<style>
  div {
    padding: 0.55rem 0.8rem;
    border-radius: var(--radius);
    background: var(--accent-wash);
    font-size: 0.875rem;
    overflow-wrap: anywhere;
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
