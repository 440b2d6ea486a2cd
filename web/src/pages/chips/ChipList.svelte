<!-- @component Every chip in brief, by core, narrowed down by a name or a board's. -->
<script lang="ts">
  import type { ChipInFull } from '../../api/types';
  import { distinct, type Catalogue } from '../../figures/catalogue';
  import { matching, targetOptions } from '../../figures/target-options';
  import { figure, megahertz, memory } from '../../format/numbers';
  import Empty from '../../ui/Empty.svelte';
  import PageHeading from '../../ui/PageHeading.svelte';
  import Scroller from '../../ui/Scroller.svelte';
  import Section from '../../ui/Section.svelte';
  import StaleLink from '../../ui/StaleLink.svelte';
  import TextField from '../../ui/TextField.svelte';
  import { href } from '../../url/href';
  import { text } from '../../url/query';
  import { viewState } from '../../url/view-state.svelte';
  import { flashInBrief } from './wording';

  let { chips, catalogue }: { chips: ChipInFull[]; catalogue: Catalogue } = $props();

  const view = viewState(() => ({ find: text() }));
  const found = $derived(matching(targetOptions(catalogue, catalogue.chips), view.values.find));
</script>

<PageHeading title="Which chips are modelled, and how well?">
  A chip is a core with its real memories, clock, flash and current. Its error is how far our cycles
  are from NIST’s on a real board, for code that the model was not fitted to.
</PageHeading>
<StaleLink stale={view.stale} />

<Section title="Chips">
  {#snippet actions()}
    <TextField
      label="Find a chip or board"
      placeholder="Pico, Due, STM32…"
      value={view.values.find}
      oninput={(event) => view.set({ find: event.currentTarget.value }, { replace: true })}
    />
  {/snippet}
  {#if found.length}
    <Scroller label="Chips by core" whole>
      <table>
        <thead>
          <tr>
            <th scope="col">Chip and boards</th>
            <th scope="col">Error: median, 90th percentile</th>
            {#each ['Usual clock', 'Flash', 'RAM'] as name (name)}
              <th scope="col" class="number">{name}</th>
            {/each}
            <th scope="col">Flash at that clock</th>
          </tr>
        </thead>
        {#each distinct(found.map(({ group }) => group)) as core (core)}
          <tbody>
            <tr><th scope="rowgroup" colspan="6" class="core label">{core} core</th></tr>
            {#each found.filter(({ group }) => group === core) as { value } (value)}
              {const { chip, check } = $derived(chips.find((it) => it.chip.name === value)!)}
              <tr>
                <th scope="row">
                  <a href={href(`chips/${chip.name}`)}>{chip.title}</a>
                  <p class="boards muted small">{chip.boards?.join(', ')}</p>
                </th>
                <td class={{ muted: !check }}>
                  {check
                    ? `${figure(check.error.median_percent)}%, ${figure(check.error.p90_percent)}%`
                    : 'not compared'}
                </td>
                <td class="number">{megahertz(chip.clock.usual_mhz)}</td>
                <td class="number">{memory(chip.memory.flash_bytes)}</td>
                <td class="number">{memory(chip.memory.ram_bytes)}</td>
                <td>{flashInBrief(chip)}</td>
              </tr>
            {/each}
          </tbody>
        {/each}
      </table>
    </Scroller>
  {:else}
    <Empty title="No chip or board has that name">
      To measure on another chip, edit the file of a similar one.
    </Empty>
  {/if}
  <p class="small muted">
    A bare core is no chip: its memory never waits, and its error is unknown.
  </p>
</Section>

<style>
  td {
    white-space: nowrap;
  }
  th.core {
    padding: 0.2rem 0.6rem;
    border: 0;
    background: var(--sunken);
  }
  .boards {
    min-width: 9rem;
    font-weight: 400;
  }
</style>
