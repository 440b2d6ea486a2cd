<!-- @component Mathur and Subbalakshmi's two plots, redrawn for the chosen device. -->
<script lang="ts">
  import Loaded from '../../api/Loaded.svelte';
  import { resource } from '../../api/resource.svelte';
  import type { ChartView } from '../../charts/table';
  import { device } from '../../device/device.svelte';
  import DeviceBar from '../../device/DeviceBar.svelte';
  import Assumptions from '../../energy/Assumptions.svelte';
  import { figuresOn, measuredAt } from '../../energy/cards';
  import PerFrame from '../../energy/PerFrame.svelte';
  import PerKeystreamByte from '../../energy/PerKeystreamByte.svelte';
  import type { Catalogue } from '../../figures/catalogue';
  import ModelErrors from '../../figures/ModelErrors.svelte';
  import Notice from '../../ui/Notice.svelte';
  import Section from '../../ui/Section.svelte';

  let { catalogue, view }: { catalogue: Catalogue; view: ChartView } = $props();

  const { place, part, supply } = $derived(device);
  const refusal = $derived(
    part
      ? catalogue.clockRefusal(place)
      : 'The host has no stated current. Choose a chip or a core.',
  );
  const loaded = resource(async () => (refusal ? null : figuresOn(catalogue, place)));
</script>

<Section
  title="Figures 3 and 4, redrawn"
  note="The paper measured a laptop and an ARM board. Ours is estimated from cycles on the device that you chose. The tables below do not change with that choice."
>
  <!-- The bar stands here and not above the page, since nothing else on it follows the device. -->
  <div class="device"><DeviceBar {catalogue} /></div>
  {#if refusal}
    <Notice tone="warn">{refusal}</Notice>
  {:else if supply}
    <Assumptions assumptions={supply.assumptions} />
    <ModelErrors {catalogue} places={[place]} />
  {/if}
</Section>
<Loaded from={loaded} what="the figures">
  {#snippet children(answer)}
    {#if answer && part && supply && !refusal}
      {const measured = $derived(measuredAt(place, answer))}
      <div class="columns">
        <PerKeystreamByte {catalogue} {place} {part} {supply} {...measured} {view} />
        <PerFrame {catalogue} {place} {part} {supply} {...measured} {view} />
      </div>
    {/if}
  {/snippet}
</Loaded>

<style>
  .device {
    --margin: 0.75rem;
  }
</style>
