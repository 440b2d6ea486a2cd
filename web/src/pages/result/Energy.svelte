<!-- @component A result's energy, with its chip's current or the one that its bare core borrows. -->
<script lang="ts">
  import type { Result } from '../../api/types';
  import Assumptions from '../../energy/Assumptions.svelte';
  import { energy, supplyOf } from '../../device/supply';
  import type { Catalogue } from '../../figures/catalogue';
  import { isFunction } from '../../figures/functions';
  import { bindingClock, clockQuery } from '../../figures/place';
  import { figure, megahertz } from '../../format/numbers';
  import Section from '../../ui/Section.svelte';
  import Stats from '../../ui/Stats.svelte';
  import { href } from '../../url/href';
  import { partNamed } from './part';

  let { result, catalogue }: { result: Result; catalogue: Catalogue } = $props();

  const { target } = $derived(result);
  const part = $derived(partNamed(catalogue, result, catalogue.target(target)?.part ?? target));
</script>

{#if part && result.fits.includes(part.name)}
  {const mhz = $derived(bindingClock(result) ?? part.current_mhz)}
  {const supply = $derived(supplyOf(part, mhz, { volts: null, ma: null }))}
  {const joules = $derived(result.cycles * supply.joulesPerCycle)}
  {const note = $derived(
    `${part.title}: ${figure(supply.milliamps)} mA at ${megahertz(mhz)} and ${figure(part.volts)} V`,
  )}
  <Section
    title="Energy"
    note="Estimated from the cycles, {isFunction(result)
      ? 'any'
      : 'key'} set-up included.{part.name === target
      ? ''
      : ` A bare core has no current, so this is the ${part.title}’s.`}"
  >
    <Stats
      stats={[
        { label: 'The whole call', value: energy(joules), note },
        ...(result.message_bytes && !isFunction(result)
          ? [{ label: 'Each message byte', value: energy(joules / result.message_bytes) }]
          : []),
      ]}
    />
    <Assumptions assumptions={supply.assumptions} />
    {#if catalogue.shipped(target) && !isFunction(result)}
      <p class="small">
        <a href={href('energy', { target, ...clockQuery(result) })}>
          Use your own voltage and current
        </a>
      </p>
    {/if}
  </Section>
{/if}
