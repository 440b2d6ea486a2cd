<!-- @component One chip: its error against a real board, and its data with their sources. -->
<script lang="ts">
  import { api } from '../../api/api';
  import type { ChipInFull } from '../../api/types';
  import type { Catalogue } from '../../figures/catalogue';
  import { megahertz, memory } from '../../format/numbers';
  import { listed } from '../../format/words';
  import PageHeading from '../../ui/PageHeading.svelte';
  import Section from '../../ui/Section.svelte';
  import { href } from '../../url/href';
  import BoardError from './BoardError.svelte';
  import Calibrations from './Calibrations.svelte';
  import ChipData from './ChipData.svelte';
  import { flashInBrief } from './wording';

  let { chip, figures, check, calibrations, catalogue }: ChipInFull & { catalogue: Catalogue } =
    $props();

  const { name, title, boards = [] } = $derived(chip);
  const { core, accuracy } = $derived(catalogue.target(name)!);
</script>

<a class="small" href={href('chips')}>All chips</a>
<PageHeading {title}>
  {catalogue.targetTitle(core)} core at {megahertz(chip.clock.usual_mhz)}, with {memory(
    chip.memory.ram_bytes,
  )} of RAM and {memory(chip.memory.flash_bytes)} of flash ({flashInBrief(chip)}).
  {#if boards.length}It is on the {listed(boards)}.{/if}
</PageHeading>
<div class="row">
  <a class="button primary" href={href('compare', { target: name })}>Compare schemes on it</a>
  <a class="button" href={href('choose', { target: name })}>See what fits</a>
  <a class="button" href={href('energy', { target: name })}>See its energy</a>
  <a class="button" href={api.chipAddress(name)} download="{name}.toml">Download its file</a>
</div>

<Calibrations {calibrations} {catalogue} />
{#if check}
  <BoardError {chip} {check} />
{:else if !calibrations?.length}
  <Section title="Error against a real board">
    <p>
      <strong>The error is unknown.</strong> Our cycles for the {title} have not been compared with a
      board’s. They rest on {accuracy === 'exact' ? 'a cycle-accurate simulator' : 'a timing model'} of
      its core, and on the data below.
    </p>
  </Section>
{/if}
<ChipData {figures} />
