<!-- @component A labelled drop-down list. -->
<script lang="ts" generics="T extends string | number">
  interface Props {
    label: string;
    value: T;
    options: readonly { value: T; label: string; group?: string }[];
    onchange: (value: T) => void;
  }
  let { label, value, options, onchange }: Props = $props();

  const id = $props.id();
  const groups = $derived([...new Set(options.map((option) => option.group))]);

  function pick(text: string) {
    const option = options.find((option) => String(option.value) === text);
    if (option) onchange(option.value);
  }
</script>

{#snippet members(group: string | undefined)}
  {#each options.filter((option) => option.group === group) as option (option.value)}
    <option value={String(option.value)}>{option.label}</option>
  {/each}
{/snippet}

<div class="stack">
  <label class="label" for={id}>{label}</label>
  <select {id} value={String(value)} onchange={(event) => pick(event.currentTarget.value)}>
    {#each groups as group (group)}
      {#if group}
        <optgroup label={group}>{@render members(group)}</optgroup>
      {:else}
        {@render members(group)}
      {/if}
    {/each}
  </select>
</div>

<style>
  .stack {
    gap: 0.1rem;
  }
</style>
