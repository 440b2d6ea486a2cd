<!-- @component Who is there to run jobs, and what waits for them. -->
<script lang="ts">
  import { sum } from 'd3-array';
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

  const OTHER_QUEUES: Record<string, string> = {
    fpga: 'FPGA synthesis',
    radio: 'Modem sweeps',
    usrp: 'USRP radios',
  };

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
      <details>
        <summary>
          Queues: {sum(queues, (it) => it.running)} running, {sum(queues, (it) => it.waiting)} waiting
        </summary><DataTable
          label="Queues"
          table={tableOf(queues, {
            Queue: ({ name }) => OTHER_QUEUES[name] ?? catalogue.targetTitle(name),
            Workers: ({ workers }) => workers,
            Running: ({ running }) => running,
            Waiting: ({ waiting }) => waiting,
          })}
        />
      </details>
    {/snippet}
  </Loaded>
</Section>
