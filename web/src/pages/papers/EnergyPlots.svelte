<!-- @component Mathur and Subbalakshmi's two plots, redrawn for one part as its data states it. -->
<script lang="ts">
  import Loaded from '../../api/Loaded.svelte';
  import { resource } from '../../api/resource.svelte';
  import Assumptions from '../../energy/Assumptions.svelte';
  import { figuresOn } from '../../energy/cards';
  import PerFrame from '../../energy/PerFrame.svelte';
  import PerKeystreamByte from '../../energy/PerKeystreamByte.svelte';
  import { supplyOf } from '../../energy/supply';
  import type { Catalogue } from '../../figures/catalogue';
  import Section from '../../ui/Section.svelte';
  import Select from '../../ui/Select.svelte';
  import type { ViewState } from '../../url/view-state.svelte';

  type View = Pick<ViewState<{ part: string; tables: string[] }>, 'values' | 'set'>;
  let { catalogue, view }: { catalogue: Catalogue; view: View } = $props();

  const part = $derived(catalogue.parts.find(({ name }) => name === view.values.part)!);
  const supply = $derived(supplyOf(part, part.current_mhz, { volts: null, ma: null }));
  const loaded = resource(() => figuresOn(catalogue, part));
</script>

<Section
  title="Figures 3 and 4, redrawn"
  note="The paper measured a laptop and an ARM board. Ours is estimated from cycles."
>
  {#snippet actions()}
    <Select
      label="Part"
      value={part.name}
      options={catalogue.parts.map(({ name, title }) => ({ value: name, label: title }))}
      onchange={(part) => view.set({ part })}
    />
  {/snippet}
  <Assumptions assumptions={supply.assumptions} />
</Section>
<Loaded from={loaded} what="the figures">
  {#snippet children(answer)}
    {const figures = $derived(answer.filter((it) => it.target === part.target))}
    <div class="columns">
      <PerKeystreamByte {catalogue} {part} {supply} {figures} {view} />
      <PerFrame {catalogue} {part} {supply} {figures} {view} />
    </div>
  {/snippet}
</Loaded>
