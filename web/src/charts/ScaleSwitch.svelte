<!-- @component Switches a chart between linear and logarithmic axes. -->
<script lang="ts">
  import Segmented from '../ui/Segmented.svelte';
  import type { ScaleKind } from './scales';

  let { value, onchange }: { value: ScaleKind; onchange: (scale: ScaleKind) => void } = $props();
</script>

<Segmented
  label="Scale"
  {value}
  options={[
    { value: 'linear', label: 'Linear' },
    { value: 'log', label: 'Log' },
  ]}
  {onchange}
/>
