<!-- @component Switches a chart between flash and RAM. -->
<script lang="ts">
  import Segmented from '../ui/Segmented.svelte';

  type Size = 'flash' | 'ram';
  let { value, onchange }: { value: Size; onchange: (size: Size) => void } = $props();
</script>

<Segmented
  label="Size"
  {value}
  options={[
    { value: 'flash', label: 'Flash' },
    { value: 'ram', label: 'RAM' },
  ]}
  {onchange}
/>
