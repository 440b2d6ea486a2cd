<!-- @component The call tree as an icicle chart, and one function's source and instructions. -->
<script lang="ts">
  import type { CallNode, Profile, Result } from '../../api/types';
  import ChartCard from '../../charts/ChartCard.svelte';
  import Icicle, { type Slice } from '../../charts/Icicle.svelte';
  import { tableOf } from '../../charts/table';
  import { count, percent } from '../../format/numbers';
  import Select from '../../ui/Select.svelte';
  import StaleLink from '../../ui/StaleLink.svelte';
  import { href } from '../../url/href';
  import { oneOf, someOf } from '../../url/query';
  import { viewState } from '../../url/view-state.svelte';
  import { instructionLines, sourceLines } from './listing';
  import Listing from './Listing.svelte';

  let { profile, result, colour }: { profile: Profile; result: Result; colour: string } = $props();

  const names = $derived(profile.functions.map(({ name }) => name));
  const view = viewState<{ function: string; tables: string[] }>(() => ({
    function: oneOf(names, names[0]!),
    tables: someOf<string>(['profile']),
  }));
  const instructions = $derived(
    profile.instructions.filter((it) => it.function === view.values.function),
  );
  const share = (cycles: number) => percent(cycles / profile.cycles);

  function slice({ name, cycles = 0, children = [] }: CallNode, depth = 0): Slice {
    return {
      label: `${name} ${share(cycles)}`,
      value: cycles,
      description: `${name}, with what it calls: ${count(cycles, 'cycle')}, ${share(cycles)}`,
      href: depth ? href(`result/${result.id}`, { function: name }) : undefined,
      children: children.map((child) => slice(child, depth + 1)).sort((a, b) => b.value - a.value),
    };
  }

  const table = $derived(
    tableOf(profile.functions, {
      Function: ({ name }) => name,
      'Own cycles': ({ cycles }) => cycles,
      'Share (%)': ({ cycles }) => (100 * cycles) / profile.cycles,
    }),
  );
</script>

<StaleLink stale={view.stale} />
<ChartCard
  name="profile"
  title="Where the cycles go"
  note="{result.scheme}/{result.implementation} on {result.target}: {count(
    profile.cycles,
    `${result.accuracy} cycle`,
  )}. Each function lies under its caller, as wide as its share."
  {table}
  {view}
>
  <Icicle label="Cycles by call path" root={slice(profile.calls)} {colour} />
  {#snippet footer()}
    <div class="row">
      <Select
        label="Function, with its own share"
        value={view.values.function}
        options={profile.functions.map(({ name, cycles }) => ({
          value: name,
          label: `${name} (${share(cycles)})`,
        }))}
        onchange={(name) => view.set({ function: name })}
      />
    </div>
    {#key view.values.function}
      <div class="columns">
        <Listing title="Source" lines={sourceLines(instructions, profile.sources)} {colour} />
        <Listing title="Disassembly" lines={instructionLines(instructions)} {colour} />
      </div>
    {/key}
  {/snippet}
</ChartCard>
