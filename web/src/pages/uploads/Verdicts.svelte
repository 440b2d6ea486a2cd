<!-- @component One uploaded implementation: its figures or its failure on each core, and its leaks. -->
<script lang="ts">
  import type { Found, UploadInFull } from '../../api/types';
  import { distinct, type Catalogue } from '../../figures/catalogue';
  import Changed from '../../figures/Changed.svelte';
  import { REASONS } from '../../figures/gaps';
  import Leakage from '../../figures/Leakage.svelte';
  import { comparisonLink } from '../../figures/link';
  import { count } from '../../format/numbers';
  import { listed } from '../../format/words';
  import { isOpen } from '../../jobs/status';
  import Badge from '../../ui/Badge.svelte';
  import Explanation from '../../ui/Explanation.svelte';
  import Notice from '../../ui/Notice.svelte';
  import Scroller from '../../ui/Scroller.svelte';
  import Section from '../../ui/Section.svelte';
  import { href } from '../../url/href';
  import { isOf, verdictOn } from './verdicts';

  interface Props {
    upload: UploadInFull;
    found: Found;
    catalogue: Catalogue;
  }
  let { upload, found, catalogue }: Props = $props();

  const rows = $derived(
    catalogue.cores.map((core) => ({ core, ...verdictOn(upload, found, core.name) })),
  );
  const first = $derived(rows.find((row) => row.result)?.result);
  const leaks = $derived(upload.leakage.filter(isOf(found)));
  const isRunning = (kind: string) => upload.jobs.some((job) => job.kind === kind && isOpen(job));

  /** Each text once, with the cores that it holds for. */
  function byText(textsOf: (row: (typeof rows)[number]) => string[]) {
    return distinct(rows.flatMap(textsOf)).map((text) => {
      const own = rows.filter((row) => textsOf(row).includes(text));
      return {
        text,
        failed: own.some((row) => row.reason === 'failed'),
        cores: listed(own.map((row) => row.core.title)),
      };
    });
  }
</script>

<Section
  title="{catalogue.title(found.scheme)} {found.implementation}"
  note="{found.folder ? `In ${found.folder}. ` : ''}{first
    ? `Checked against ${first.checked_against}.`
    : ''}"
>
  {#snippet actions()}
    {#if first?.is_current}<a class="button quiet" href={comparisonLink(first)}>
        See in the charts
      </a>{/if}
  {/snippet}
  <Scroller label="Verdicts of {found.scheme} {found.implementation}">
    <table>
      <thead>
        <tr>
          <th>Core</th>
          <th>Verdict</th>
          {#each ['Cycles', 'Flash (B)', 'RAM (B)'] as name (name)}<th class="number">
              {name}
            </th>{/each}
          <th>Measured as</th>
        </tr>
      </thead>
      <tbody>
        {#each rows as { core, result, before, reason } (core.name)}
          <tr>
            <th scope="row">
              {#if result}<a href={href(`result/${result.id}`)}>
                  {core.title}
                </a>{:else}{core.title}{/if}
            </th>
            <td>
              {#if result && reason !== 'failed'}
                <Badge text="passed" tone="good" />
              {:else if reason}
                <Badge text={REASONS[reason]} tone={reason === 'failed' ? 'bad' : 'warn'} />
              {:else}
                <Badge text={isRunning('measure') ? 'waiting' : 'no figure'} />
              {/if}
            </td>
            {#each ['cycles', 'flash_bytes', 'ram_bytes'] as const as field (field)}
              <td class="number">
                {#if result}<Changed value={result[field]} before={before?.[field]} />{/if}
              </td>
            {/each}
            <td class="muted">
              {#if result}{result.operation}, {count(result.message_bytes, 'byte')}, -{result.opt}, {result.accuracy}{/if}
            </td>
          </tr>
        {/each}
      </tbody>
    </table>
  </Scroller>

  {#each [...byText((row) => row.explanations), ...byText((row) => row.result?.warnings ?? [])] as { text, failed, cores }, i (i)}
    <Notice tone={failed ? 'bad' : 'warn'}>
      <strong>{cores}.</strong>
      <Explanation {text} />
    </Notice>
  {/each}

  {#if leaks.length || isRunning('leakage')}
    <h3>Timing leaks</h3>
    {#if leaks.length}<Leakage {leaks} {catalogue} />{/if}
    {#if isRunning('leakage')}<p class="muted small">Still comparing traces…</p>{/if}
  {/if}
</Section>

<style>
  th,
  td {
    white-space: nowrap;
  }
</style>
