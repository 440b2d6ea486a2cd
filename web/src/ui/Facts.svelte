<!-- @component Names and values in two columns. Facts with no value are left out. -->
<script lang="ts">
  let { facts }: { facts: [name: string, value: string | null | undefined][] } = $props();
</script>

<dl>
  {#each facts.filter(([, value]) => value) as [name, value] (name)}
    <dt class="muted">{name}</dt>
    <dd>{value}</dd>
  {/each}
</dl>

<style>
  dl {
    display: grid;
    grid-template-columns: fit-content(40%) minmax(0, 1fr);
    gap: 0.3rem 1rem;
    font-size: 0.875rem;
  }
  dd {
    overflow-wrap: anywhere;
  }
</style>
