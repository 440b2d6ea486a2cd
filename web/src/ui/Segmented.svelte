<!-- @component A row of buttons of which one is pressed. -->
<script lang="ts" generics="T extends string">
  interface Props {
    label: string;
    value: T;
    options: readonly { value: T; label: string }[];
    onchange: (value: T) => void;
  }
  let { label, value, options, onchange }: Props = $props();
</script>

<div role="group" aria-label={label}>
  {#each options as option (option.value)}
    <button
      type="button"
      aria-pressed={option.value === value}
      onclick={() => onchange(option.value)}
    >
      {option.label}
    </button>
  {/each}
</div>

<style>
  div {
    display: inline-flex;
    flex-wrap: wrap;
    width: fit-content;
    padding: 2px;
    border-radius: calc(var(--radius) + 1px);
    background: var(--sunken);
  }
  button {
    min-height: 1.55rem;
    padding: 0 0.55rem;
    border-color: transparent;
    background: none;
    color: var(--muted);
    font-size: 0.8125rem;
  }
  button:hover {
    color: var(--ink);
  }
  [aria-pressed='true'] {
    border-color: var(--line-strong);
    background: var(--surface);
    color: var(--ink);
  }
</style>
