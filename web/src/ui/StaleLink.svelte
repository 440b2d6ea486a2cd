<!-- @component Says which parts of the address were ignored. -->
<script lang="ts">
  import Notice from './Notice.svelte';

  let { stale }: { stale: string[] } = $props();
</script>

{#if stale.length}
  <Notice tone="warn">
    Part of this link no longer applies, so defaults are shown in place of
    <code>{stale.map((pair) => pair.slice(0, 80)).join(', ')}</code>.
  </Notice>
{/if}
