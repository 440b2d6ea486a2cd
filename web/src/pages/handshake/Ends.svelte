<!-- @component What each end spent, what the estimates assume, and how to repeat the run. -->
<script lang="ts">
  import type { Catalogue } from '../../figures/catalogue';
  import { bytes, count, figure } from '../../format/numbers';
  import { capitalised } from '../../format/words';
  import Facts from '../../ui/Facts.svelte';
  import Notice from '../../ui/Notice.svelte';
  import Section from '../../ui/Section.svelte';
  import Stats from '../../ui/Stats.svelte';
  import type { Handshake } from './stored';

  let { run, catalogue }: { run: Handshake; catalogue: Catalogue } = $props();

  function whoseCurrent(name: string): string {
    const part = catalogue.part(name);
    const doubt = part && !part.current_confirmed ? ', which is not confirmed' : '';
    return `with the ${part?.title ?? name}’s current${doubt}`;
  }
</script>

{#snippet list(items: string[])}
  <ul class="small">
    {#each items as item, i (i)}<li>{item}</li>{/each}
  </ul>
{/snippet}

<div class="columns">
  {#each run.ends as end (end.role)}
    <Section
      title="{capitalised(end.title)}: {catalogue.targetTitle(end.target)}"
      note="{catalogue.title(run.scheme)} {end.implementation}{run.profile &&
        `, ${run.profile}`}. Flash covers both roles and the data phase; RAM leaves out the frame buffer."
    >
      {#each end.warnings as warning, i (i)}<Notice tone="warn">{warning}</Notice>{/each}
      <Stats
        stats={[
          {
            label: 'Cycles',
            value: figure(end.cycles),
            note: end.accuracy,
          },
          { label: 'Flash', value: bytes(end.flash_bytes) },
          { label: 'RAM', value: bytes(end.ram_bytes) },
        ]}
      />
      <div class="small">
        <Facts
          facts={[
            [
              'Energy, estimated',
              end.energy &&
                `processor ${figure(end.energy.processor_uj)} µJ (${whoseCurrent(end.energy.part)}), radio ${figure(end.energy.radio_uj)} µJ`,
            ],
            ...end.costs.map(({ name, cycles, included, note }): [string, string] => [
              name,
              `${count(cycles, 'cycle')}${included ? '' : ', not in the total'}${note ? `. ${note}` : ''}`,
            ]),
          ]}
        />
      </div>
      {#if end.energy}
        <details>
          <summary>What the energy assumes</summary>
          {@render list(end.energy.assumptions)}
        </details>
      {/if}
      <details>
        <summary>Checks and provenance</summary>
        {@render list(end.checks)}
        <div class="small">
          <Facts
            facts={[
              ['Source digest', end.source_digest],
              ['Compiler', end.compiler_version],
              ['Flags', end.flags],
              ['Simulator', end.simulator],
              ['Model', end.model_version],
            ]}
          />
        </div>
      </details>
    </Section>
  {/each}
</div>
