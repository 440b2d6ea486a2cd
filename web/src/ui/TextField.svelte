<!-- @component A labelled text input that shows what is wrong with its value. -->
<script lang="ts">
  import type { HTMLInputAttributes } from 'svelte/elements';

  interface Props extends HTMLInputAttributes {
    label: string;
    problem?: string;
  }
  let { label, problem, value = $bindable(), ...attributes }: Props = $props();

  const id = $props.id();
</script>

<div class="stack">
  <label class="label" for={id}>{label}</label>
  <input
    {id}
    bind:value
    autocomplete="off"
    autocapitalize="off"
    spellcheck="false"
    aria-invalid={Boolean(problem)}
    aria-describedby={problem ? `${id}-problem` : undefined}
    {...attributes}
  />
  {#if problem}<p id="{id}-problem" class="small danger" role="alert">{problem}</p>{/if}
</div>

<style>
  .stack {
    gap: 0.1rem;
  }
</style>
