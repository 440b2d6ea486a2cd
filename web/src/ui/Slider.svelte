<!-- @component Picks a whole number from zero up. -->
<script lang="ts">
  interface Props {
    label: string;
    value: number;
    max: number;
    oninput: (value: number) => void;
  }
  let { label, value, max, oninput }: Props = $props();

  const id = $props.id();
</script>

<div class="stack">
  <span class="label"><label for={id}>{label}</label>: {value}</span>
  <input
    {id}
    type="range"
    min="0"
    {max}
    {value}
    oninput={(event) => oninput(event.currentTarget.valueAsNumber)}
  />
</div>

<style>
  .stack {
    gap: 0.1rem;
  }
  input {
    height: 2.125rem;
  }
</style>
