<!-- @component One table of a paper. A row's remarks are numbered at its ratio and given below. -->
<script lang="ts">
  import type { ReproducedRow } from '../../api/types';
  import ExportMenu from '../../charts/export/ExportMenu.svelte';
  import { tableOf } from '../../charts/table';
  import { distinct } from '../../figures/catalogue';
  import Badge from '../../ui/Badge.svelte';
  import Scroller from '../../ui/Scroller.svelte';
  import Section from '../../ui/Section.svelte';
  import { href } from '../../url/href';
  import { shown } from './papers';

  let { title, source, rows }: { title: string; source: string; rows: ReproducedRow[] } = $props();

  const remarks = $derived(distinct(rows.flatMap((row) => row.remarks)));
  const hasSmall = $derived(rows.some((row) => row.small !== null));
  const origin = (row: ReproducedRow) =>
    [row.implementation, row.accuracy].filter(Boolean).join(', ');
  const table = () =>
    tableOf(rows, {
      Row: (row) => row.row,
      Unit: (row) => row.unit,
      Published: (row) => row.published,
      Ours: (row) => row.ours,
      'Our small': (row) => row.small,
      Ratio: (row) => row.ratio,
      'Ours is': origin,
      Remarks: (row) => row.remark,
    });
</script>

<Section {title}>
  {#snippet actions()}<ExportMenu name="paper" {title} note={source} {table} />{/snippet}
  <Scroller label="{title}: the table" whole>
    <table>
      <thead>
        <tr>
          <th scope="col">Row</th>
          <th scope="col" class="number">Published</th>
          <th scope="col" class="number">Ours</th>
          {#if hasSmall}<th scope="col" class="number">Our small</th>{/if}
          <th scope="col">Unit</th>
          <th scope="col" class="number">Ratio</th>
          <th scope="col">Remarks</th>
          <th scope="col">Ours is</th>
        </tr>
      </thead>
      <tbody>
        {#each rows as row, i (i)}
          <tr>
            <td>{row.row}</td>
            <td class="number">{shown(row.published)}</td>
            <td class="number">
              {#if row.result_id}
                <a href={href(`result/${row.result_id}`)}>{shown(row.ours)}</a>
              {:else}{shown(row.ours)}{/if}
            </td>
            {#if hasSmall}<td class="number">{shown(row.small)}</td>{/if}
            <td class="muted">{row.unit}</td>
            <td class="number">
              {#if row.is_loss}<Badge text="We lose" tone="warn" />{/if}
              <strong>{shown(row.ratio)}</strong>
            </td>
            <td class="muted" title={row.remark}>
              {row.remarks
                .map((text) => remarks.indexOf(text) + 1)
                .sort((a, b) => a - b)
                .join(', ')}
            </td>
            <td class="muted">{origin(row)}</td>
          </tr>
        {/each}
      </tbody>
    </table>
  </Scroller>
  {#if remarks.length}
    <ol class="small muted">
      {#each remarks as text (text)}<li>{text}</li>{/each}
    </ol>
  {/if}
</Section>

<style>
  ol {
    margin: 0;
    padding-left: 1.4rem;
  }
</style>
