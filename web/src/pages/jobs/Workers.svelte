<!-- @component Who is there to run jobs, and what waits for them. -->
<script lang="ts">
  import { api } from '../../api/api';
  import Loaded from '../../api/Loaded.svelte';
  import { resource } from '../../api/resource.svelte';
  import DataTable from '../../charts/DataTable.svelte';
  import { tableOf } from '../../charts/table';
  import type { Catalogue } from '../../figures/catalogue';
  import { count } from '../../format/numbers';
  import Notice from '../../ui/Notice.svelte';
  import Section from '../../ui/Section.svelte';

  let { catalogue }: { catalogue: Catalogue } = $props();

  const loaded = resource(api.workers);
</script>

<Section title="Workers">
  <Loaded from={loaded} what="the workers">
    {#snippet children({ workers, queues })}
      {#if workers.length}
        <p class="small">
          {workers.map(({ host, slots }) => `${host} (${count(slots, 'slot')})`).join(', ')}
        </p>
      {:else}
        <Notice tone="warn">
          No worker is running, so jobs wait. Start one with <code>featherbench worker</code>.
        </Notice>
      {/if}
      <DataTable
        label="Queues"
        table={tableOf(queues, {
          Queue: ({ name }) => catalogue.targetTitle(name),
          Workers: ({ workers }) => workers,
          Running: ({ running }) => running,
          Waiting: ({ waiting }) => waiting,
        })}
      />
    {/snippet}
  </Loaded>
</Section>
