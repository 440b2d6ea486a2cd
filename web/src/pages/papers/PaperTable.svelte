<!-- @component One table of a paper, and the way to its relatives. A row's remarks are numbered at its ratio and given below. -->
<script lang="ts">
  import ExportMenu from '../../charts/export/ExportMenu.svelte';
  import { tableOf } from '../../charts/table';
  import { distinct } from '../../figures/catalogue';
  import Badge from '../../ui/Badge.svelte';
  import Scroller from '../../ui/Scroller.svelte';
  import Section from '../../ui/Section.svelte';
  import { href } from '../../url/href';
  import { headingsOf, originOf, shown, type PaperTable } from './papers';

  interface Props {
    family: PaperTable[];
    table: PaperTable;
    authors: string;
    /** Whether all of the paper that we can measure has been. */
    isComplete: boolean;
    onchange: (title: string) => void;
  }
  let { family, table, authors, isComplete, onchange }: Props = $props();

  const { title, rows } = $derived(table);
  const source = $derived(rows[0]!.source);
  const remarks = $derived(distinct(rows.flatMap((row) => row.remarks)));
  const hasSmall = $derived(rows.some((row) => row.small !== null));
  const hasRatio = $derived(rows.some((row) => row.ratio !== null));
  const headings = $derived(headingsOf(rows));
  const exported = () =>
    tableOf(rows, {
      Row: (row) => row.row,
      Unit: (row) => row.unit,
      [headings.published]: (row) => row.published,
      [headings.ours]: (row) => row.ours,
      'Our small': (row) => row.small,
      Ratio: (row) => row.ratio,
      [headings.origin]: originOf,
      Remarks: (row) => row.remark,
    });
</script>

<Section {title} note={source}>
  {#snippet actions()}<ExportMenu
      name="paper"
      {title}
      note="{authors}: {source}"
      table={exported}
    />{/snippet}
  {#if family.length > 1}
    <div class="row" role="group" aria-label="Related tables">
      {#each family as it (it.title)}
        {const losses = $derived(it.rows.filter((row) => row.is_loss).length)}
        <button
          type="button"
          class={['quiet', { primary: it === table }]}
          aria-pressed={it === table}
          onclick={() => onchange(it.title)}
        >
          {it.aspect}{losses ? ` (we lose ${losses})` : ''}
        </button>
      {/each}
    </div>
  {/if}
  <Scroller label="{title}: the table" whole>
    <table>
      <thead>
        <tr>
          <th scope="col">Row</th>
          <th scope="col" class="number">{headings.published}</th>
          <th scope="col" class="number">{headings.ours}</th>
          {#if hasSmall}<th scope="col" class="number">Our small</th>{/if}
          <th scope="col">Unit</th>
          {#if hasRatio}<th scope="col" class="number">Ratio</th>{/if}
          <th scope="col">Remarks</th>
          <th scope="col">{headings.origin}</th>
        </tr>
      </thead>
      <tbody>
        {#each rows as row, i (i)}
          {const numbers = $derived(
            row.remarks
              .map((text) => remarks.indexOf(text) + 1)
              .sort((a, b) => a - b)
              .join(', '),
          )}
          <tr>
            <td>
              {row.row}
              {#if row.is_contradicted}<Badge text="Does not hold" tone="warn" />{/if}
            </td>
            <td class="number value" data-label={headings.published}>{shown(row.published)}</td>
            <td class="number value" data-label={headings.ours}>
              {#if row.result_id}
                <a href={href(`result/${row.result_id}`)}>{shown(row.ours)}</a>
              {:else if row.ours === null && !isComplete}
                <span class="muted">not measured</span>
              {:else}{shown(row.ours)}{/if}
            </td>
            {#if hasSmall}<td class="number value" data-label="Our small">
                {shown(row.small)}
              </td>{/if}
            <td class="muted aside">{row.unit}</td>
            {#if hasRatio}<td class="number value" data-label="Ratio">
                {#if row.is_loss}<Badge text="We lose" tone="warn" />{/if}
                <strong>{shown(row.ratio)}</strong>
              </td>{/if}
            <td class="muted aside" title={row.remark} data-label={numbers && 'remarks '}>
              {numbers}
            </td>
            <td class="muted aside">{originOf(row)}</td>
          </tr>
        {/each}
      </tbody>
    </table>
  </Scroller>
  {#if remarks.length}
    <ol class="small muted">
      {#each remarks as text (text)}<li>
          {#each text.split('`') as part, i (i)}{#if i % 2}<code>
                {part}
              </code>{:else}{part}{/if}{/each}
        </li>{/each}
    </ol>
  {/if}
</Section>

<style>
  td:first-child {
    min-width: 10rem;
  }
  td:last-child {
    min-width: 9rem;
  }
  ol {
    margin: 0;
    padding-left: 1.4rem;
  }
  /* On a phone a row is a block: its name, its figures, then the small print. */
  @media (max-width: 44rem) {
    thead {
      position: absolute;
      width: 1px;
      overflow: hidden;
      clip-path: inset(50%);
    }
    tbody tr {
      display: flex;
      flex-wrap: wrap;
      gap: 0.1rem 0.6rem;
      padding-block: 0.5rem;
      border-top: 1px solid var(--line);
    }
    td {
      padding: 0;
      border: 0;
    }
    td:first-child {
      flex-basis: 100%;
      font-weight: 500;
    }
    td::before {
      content: attr(data-label) / '';
      color: var(--muted);
      font-size: 0.75rem;
    }
    .value {
      flex: 1 1 22%;
      text-align: left;
      white-space: normal;
    }
    .value::before {
      display: block;
    }
    tr::after {
      flex-basis: 100%;
      content: '';
    }
    td.aside {
      order: 1;
      min-width: 0;
      font-size: 0.75rem;
    }
    .aside:empty {
      display: none;
    }
  }
</style>
