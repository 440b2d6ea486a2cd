<!-- @component A set of check boxes drawn as chips. -->
<script lang="ts" generics="T extends string">
  import Swatch from './Swatch.svelte';

  interface Props {
    label: string;
    values: readonly T[];
    options: readonly { value: T; label: string; colour?: string }[];
    onchange: (values: T[]) => void;
  }
  let { label, values, options, onchange }: Props = $props();

  function toggle(value: T) {
    onchange(values.includes(value) ? values.filter((v) => v !== value) : [...values, value]);
  }
</script>

<fieldset>
  <legend class="label">{label}</legend>
  <div class="row">
    {#each options as option (option.value)}
      <label>
        <input
          type="checkbox"
          checked={values.includes(option.value)}
          onchange={() => toggle(option.value)}
        />
        {option.label}
        {#if option.colour}<Swatch colour={option.colour} />{/if}
      </label>
    {/each}
  </div>
</fieldset>

<style>
  fieldset {
    min-width: 0;
    margin: 0;
    padding: 0;
    border: 0;
  }
  legend {
    padding: 0 0 0.2rem;
  }
  .row {
    gap: 0.35rem;
  }
  label {
    display: inline-flex;
    align-items: center;
    gap: 0.4rem;
    padding: 0.2rem 0.65rem 0.2rem 0.55rem;
    border: 1px solid var(--line);
    border-radius: 1rem;
    font-size: 0.8125rem;
    overflow-wrap: anywhere;
    cursor: pointer;
  }
  label:has(:checked) {
    border-color: var(--accent);
    background: var(--accent-wash);
  }
</style>
