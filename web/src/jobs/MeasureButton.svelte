<!-- @component Measures implementations under given conditions. -->
<script lang="ts">
  import { api } from '../api/api';
  import type { JobRequest } from '../api/types';
  import JobButton from './JobButton.svelte';

  interface Props {
    /** From `Catalogue.requests`. */
    requests: JobRequest[];
    label?: string;
  }
  let { requests, label = 'Measure' }: Props = $props();

  const start = async () => (await Promise.all(requests.map(api.submit)))[0]!;
</script>

{#if requests.length}
  {#key JSON.stringify(requests)}<JobButton {label} {start} />{/key}
{/if}
