<!-- @component Our designs and the published ones, side by side on their own axes. -->
<script lang="ts">
  import type { Hardware } from '../api/types';
  import type { ChartView } from '../charts/table';
  import OurDesigns from './OurDesigns.svelte';
  import PublishedDesigns from './PublishedDesigns.svelte';

  let { hardware, view }: { hardware: Hardware; view: ChartView } = $props();
</script>

<div class="columns">
  <OurDesigns syntheses={hardware.syntheses} {view} />
  <PublishedDesigns designs={hardware.published} {view} />
</div>
