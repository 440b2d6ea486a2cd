<!-- @component What protecting a frame costs in energy, after Mathur and Subbalakshmi. -->
<script lang="ts">
  import Loaded from '../../api/Loaded.svelte';
  import { resource } from '../../api/resource.svelte';
  import Assumptions from '../../energy/Assumptions.svelte';
  import { figuresOn } from '../../energy/cards';
  import PerFrame from '../../energy/PerFrame.svelte';
  import PerKeystreamByte from '../../energy/PerKeystreamByte.svelte';
  import { energy, supplyOf } from '../../energy/supply';
  import SupplyFields from '../../energy/SupplyFields.svelte';
  import type { Catalogue } from '../../figures/catalogue';
  import { figure } from '../../format/numbers';
  import Notice from '../../ui/Notice.svelte';
  import PageHeading from '../../ui/PageHeading.svelte';
  import ParamField from '../../ui/ParamField.svelte';
  import Select from '../../ui/Select.svelte';
  import StaleLink from '../../ui/StaleLink.svelte';
  import { viewState } from '../../url/view-state.svelte';
  import EveryScheme from './EveryScheme.svelte';
  import { paramsFor } from './state';

  let { catalogue }: { catalogue: Catalogue } = $props();

  const view = viewState(() => paramsFor(catalogue));
  const part = $derived(catalogue.parts.find(({ name }) => name === view.values.part)!);
  const mhz = $derived(view.values.mhz ?? part.current_mhz);
  const supply = $derived(supplyOf(part, mhz, view.values));
  const loaded = resource(() => figuresOn(catalogue, part));
</script>

<PageHeading title="What does a frame cost in energy?">
  Cycles times the part's energy per cycle: an estimate, so the ratios are ratios of cycles.
</PageHeading>
<StaleLink stale={view.stale} />

<div class="card stack tight" role="group" aria-label="The part and its supply">
  <div class="fields">
    <Select
      label="Part"
      value={part.name}
      options={catalogue.parts.map(({ name, title }) => ({ value: name, label: title }))}
      onchange={(name) => view.set({ part: name, mhz: null, volts: null, ma: null })}
    />
    <ParamField
      label="Clock (MHz)"
      expects="A clock above zero, such as 16."
      placeholder={figure(part.current_mhz)}
      value={view.values.mhz}
      param={paramsFor(catalogue).mhz}
      onchange={(value) => view.set({ mhz: value })}
    />
    <SupplyFields {supply} edits={view.values} onchange={view.set} />
  </div>
  <p class="small">One cycle takes about <strong>{energy(supply.joulesPerCycle)}</strong>.</p>
  <Assumptions assumptions={supply.assumptions} />
</div>
{#each catalogue.clockCaveats([part], mhz) as caveat (caveat)}
  <Notice tone="warn">{caveat}</Notice>
{/each}

<Loaded from={loaded} what="the figures">
  {#snippet children(answer)}
    {const figures = $derived(answer.filter((it) => it.target === part.target))}
    {const shared = $derived({ catalogue, part, supply, figures, view })}
    <div class="columns">
      <PerKeystreamByte {...shared} />
      <PerFrame {...shared} />
    </div>
    <EveryScheme {...shared} />
  {/snippet}
</Loaded>
