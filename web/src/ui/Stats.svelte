<!-- @component A row of headline figures. -->
<script lang="ts">
  let { stats }: { stats: { label: string; value: string; note?: string }[] } = $props();
</script>

<dl>
  {#each stats as { label, value, note } (label)}
    <div>
      <dt class="label">{label}</dt>
      <dd class="value">{value}</dd>
      {#if note}<dd class="muted small">{note}</dd>{/if}
    </div>
  {/each}
</dl>

<style>
  dl {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(8.25rem, 1fr));
    gap: 0.75rem;
  }
  div {
    padding-left: 0.7rem;
    border-left: 2px solid var(--line);
  }
  .value {
    font-size: 1.35rem;
    font-weight: 500;
    letter-spacing: -0.02em;
    line-height: 1.25;
  }
</style>
