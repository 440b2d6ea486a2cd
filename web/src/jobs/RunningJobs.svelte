<!-- @component Says, on a page of figures, that more are on their way. -->
<script lang="ts">
  import { api } from '../api/api';
  import { IS_STATIC } from '../api/mode';
  import { resource } from '../api/resource.svelte';
  import JobLine from './JobLine.svelte';
  import { isOpen } from './status';

  const jobs = resource(async () => (IS_STATIC ? [] : api.jobs()));
  const open = $derived(jobs.value?.filter(isOpen) ?? []);
  const job = $derived(open.find(({ status }) => status === 'running') ?? open[0]);
</script>

{#if job}<div role="group" aria-label="Being measured"><JobLine {job} /></div>{/if}
