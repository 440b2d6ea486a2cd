<!-- @component The four papers, table by table, each published figure beside ours. -->
<script lang="ts">
  import { api } from '../../api/api';
  import Loaded from '../../api/Loaded.svelte';
  import { resource } from '../../api/resource.svelte';
  import { distinct } from '../../figures/catalogue';
  import JobButton from '../../figures/JobButton.svelte';
  import { figure } from '../../format/numbers';
  import Loading from '../../ui/Loading.svelte';
  import Notice from '../../ui/Notice.svelte';
  import PageHeading from '../../ui/PageHeading.svelte';
  import Select from '../../ui/Select.svelte';
  import StaleLink from '../../ui/StaleLink.svelte';
  import Stats from '../../ui/Stats.svelte';
  import { href } from '../../url/href';
  import { oneOf, text } from '../../url/query';
  import { viewState } from '../../url/view-state.svelte';
  import RunningJobs from '../jobs/RunningJobs.svelte';
  import PaperTable from './PaperTable.svelte';
  import { PAPERS, type PaperId } from './papers';

  const IDS = Object.keys(PAPERS) as PaperId[];
  const ALL = '';
  const LOSSES = 'losses';

  const view = viewState(() => ({ paper: oneOf(IDS, IDS[0]!), table: text(ALL) }));
  const id = $derived(view.values.paper);
  const loaded = resource(() => api.reproduction(id));
</script>

<PageHeading title="Do the papers' tables hold?">
  Each published figure beside ours. The code is ours, not the authors'; the ratio is ours over
  theirs, and the remarks say where the work differs.
</PageHeading>
<StaleLink stale={view.stale} />

<Loaded from={loaded} what="the paper">
  {#snippet children(paper)}
    {const tables = $derived(distinct(paper.rows.map((row) => row.table)))}
    {const chosen = $derived(
      [LOSSES, ...tables].includes(view.values.table) ? view.values.table : ALL,
    )}
    {const rows = $derived(
      paper.rows.filter((row) =>
        chosen === LOSSES ? row.is_loss : !chosen || row.table === chosen,
      ),
    )}
    {const contests = $derived(paper.rows.filter((row) => row.better && row.ratio !== null))}
    <div class="card stack">
      <div class="fields">
        <Select
          label="Paper"
          value={id}
          options={IDS.map((value) => ({ value, label: PAPERS[value].label }))}
          onchange={(value) => view.set({ paper: value, table: ALL })}
        />
        <Select
          label="Show"
          value={chosen}
          options={[
            { value: ALL, label: 'Every table' },
            { value: LOSSES, label: 'Where we lose' },
            ...tables.map((value) => ({ value, label: value })),
          ]}
          onchange={(table) => view.set({ table })}
        />
      </div>
      <p>
        {paper.authors}, <cite>{paper.title}</cite>.
        {#each PAPERS[id].plots as { path, label } (path)}
          <a href={href(path)}>{label}</a>.&#32;
        {/each}
      </p>
      <Stats
        stats={[
          { label: 'Rows', value: figure(paper.rows.length) },
          {
            label: 'With our figure',
            value: figure(paper.rows.filter((row) => row.ours !== null).length),
          },
          {
            label: 'We lead or draw',
            value: figure(contests.filter((row) => !row.is_loss).length),
          },
          { label: 'We lose', value: figure(contests.filter((row) => row.is_loss).length) },
        ]}
      />
    </div>
    {#if paper.id !== id}
      <Loading what="the paper" />
    {:else}
      {#if paper.missing_units}
        <Notice>
          Some of our figures are not measured yet.
          {#key id}<JobButton label="Measure the rest" start={() => api.measurePaper(id)} />{/key}
        </Notice>
      {/if}
      <RunningJobs />
      {#each distinct(rows.map((row) => row.table)) as title (title)}
        <PaperTable
          {title}
          source={paper.authors}
          rows={rows.filter((row) => row.table === title)}
        />
      {/each}
    {/if}
  {/snippet}
</Loaded>
