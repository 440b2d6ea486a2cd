<!-- @component A key agreement beside the pre-shared handshakes, and what ML-KEM would add to it. -->
<script lang="ts">
  import { sum } from 'd3-array';
  import ChartCard from '../../charts/ChartCard.svelte';
  import { tableOf } from '../../charts/table';
  import { distinct, type Catalogue } from '../../figures/catalogue';
  import { count } from '../../format/numbers';
  import Notice from '../../ui/Notice.svelte';
  import {
    comparisons,
    energy,
    energyOf,
    splitOf,
    untunedEnds,
    untunedWarning,
  } from './key-agreement';
  import StackedBars, { type Stack } from './StackedBars.svelte';
  import { linkTo, showing, type View } from './state';
  import { accuracyOf, COLOURS, linkOf, ms, nameOf, targetsOf } from './stored';
  import type { Handshake, Part } from './stored';

  interface Props {
    runs: Handshake[];
    /** The one on show. */
    run?: Handshake;
    catalogue: Catalogue;
    view: View;
  }
  let { runs, run, catalogue, view }: Props = $props();

  type Energy = ReturnType<typeof energyOf>;
  type Row = Stack & { spent: Energy };

  function rowOf(label: string, detail: string, parts: Part[], spent: Energy): Row {
    const time = ms(sum(parts, (part) => part.ms));
    const text = spent ? `${time}, ${energy(spent.processors + spent.radios)}` : time;
    const each = parts.filter((part) => part.ms).map((part) => `${part.name} ${ms(part.ms)}`);
    const description = `${label}${detail && `, ${detail}`}: ${text}; ${each.join(', ')}.`;
    return { label, detail, parts, text, description, spent };
  }

  function codeOf(run: Handshake): string {
    const labels = run.ends.map(({ implementation }) =>
      catalogue.label({ implementation, upload_id: run.upload_id }),
    );
    return distinct(labels).join(' with ') + (untunedEnds(run).length ? ', not tuned' : '');
  }

  const measured = (run: Handshake): Row => ({
    ...rowOf(nameOf(catalogue, run), codeOf(run), splitOf(run), energyOf(run)),
    href: linkTo(catalogue, view, showing(run)),
  });

  function estimated(run: Handshake): Row[] {
    if (!run.post_quantum?.adds) return [];
    const { title, adds } = run.post_quantum;
    const parts = [
      ...splitOf(run),
      {
        name: `${title}’s cycles, estimate`,
        colour: COLOURS.estimate,
        accuracy: accuracyOf(run),
        ms: adds.computing_ms,
      },
      {
        name: `${title}’s bytes, estimate`,
        colour: COLOURS.estimatedAir,
        accuracy: run.link.basis,
        ms: adds.air_ms,
      },
    ];
    const own = energyOf(run);
    const spent = own && {
      processors: own.processors + adds.processor_uj!,
      radios: own.radios + adds.radio_uj!,
    };
    return [rowOf(`The same with ${title}`, 'an estimate, not a run', parts, spent)];
  }

  function basisOf(run: Handshake): string {
    const { title, adds, reason } = run.post_quantum!;
    if (!adds) return `There is no post-quantum estimate: ${reason}`;
    const cycles = adds.operations.map(
      (it) => `${it.operation} ${count(it.cycles, 'cycle')} (${it.implementation})`,
    );
    return `${title} on the ${targetsOf(catalogue, run)}: ${cycles.join(', ')}, and ${count(adds.bytes, 'byte')} more to send.`;
  }

  const found = $derived(comparisons(runs, run));
  const groups = $derived(
    found.map(({ agreement, others }) => ({
      heading: `${linkOf(agreement)}; ${targetsOf(catalogue, agreement)}`,
      stacks: [...[...others, agreement].map(measured), ...estimated(agreement)],
    })),
  );
  const estimates = $derived(found.map((it) => it.agreement).filter((it) => it.post_quantum));
  const warning = $derived(
    untunedWarning(
      catalogue,
      found.map((it) => it.agreement),
    ),
  );
  const table = $derived(
    tableOf(
      groups.flatMap(({ heading, stacks }) => stacks.map((stack) => ({ ...stack, heading }))),
      {
        Handshake: (row) => [row.label, row.detail].filter(Boolean).join(': '),
        On: (row) => row.heading,
        'Total, ms': (row) => sum(row.parts, (part) => part.ms),
        ...Object.fromEntries(
          ['Public-key', 'Symmetric', 'Air', 'Waiting', 'Added computing', 'Added air'].map(
            (name, i) => [`${name}, ms`, (row: Row) => row.parts[i]?.ms ?? null],
          ),
        ),
        'Processors, µJ': (row) => row.spent?.processors ?? null,
        'Radios, µJ': (row) => row.spent?.radios ?? null,
        Accuracy: (row) => row.parts.map((part) => `${part.name}: ${part.accuracy}`).join('; '),
      },
      (row) => row.href,
    ),
  );
</script>

{#if groups.length}
  <ChartCard
    name="key-agreement"
    title="What agreeing on a key costs"
    note="Beside the fastest run of each pre-shared handshake on the same ends and link. Each group has its own axis. Energy is an estimate for both ends, with their radios."
    {table}
    {view}
  >
    <StackedBars label="Time of each handshake, by its kind of work" {groups} sharesAxis={false} />
    {#snippet footer()}
      {#if warning}<Notice tone="warn">{warning}</Notice>{/if}
      {#each distinct(estimates.map(basisOf)) as basis (basis)}
        <p class="small">{basis}</p>
      {/each}
      <p class="small muted">
        {distinct(estimates.flatMap((it) => it.post_quantum!.assumptions ?? [])).join(' ')}
      </p>
    {/snippet}
  </ChartCard>
{/if}
