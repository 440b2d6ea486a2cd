<!-- @component Starts work from where its outcome is missing, and then links to the job. -->
<script lang="ts">
  import { api } from '../api/api';
  import { IS_STATIC } from '../api/mode';
  import { resource } from '../api/resource.svelte';
  import type { Accepted } from '../api/types';
  import { action } from '../ui/action.svelte';
  import { href } from '../url/href';

  let { label, start }: { label: string; start: () => Promise<Accepted> } = $props();

  let id = $state<string>();
  const starting = action();
  const job = resource(async () => (id ? api.job(id) : null));
</script>

{#if id}
  <a class="small" href={href(`jobs/${id}`)}>Job {job.value?.status ?? 'queued'}</a>
  {#if job.value?.note}<span class="small muted">{job.value.note}</span>{/if}
{:else if !IS_STATIC}
  <button
    type="button"
    class="quiet"
    disabled={starting.busy}
    onclick={() => starting.run(async () => ({ id } = await start()))}
  >
    {label}
  </button>
  {#if starting.problem}<span class="small danger" role="alert">{starting.problem}</span>{/if}
{/if}
