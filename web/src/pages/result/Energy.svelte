<!-- @component A result's energy on each part of its core, at the part's own stated conditions. -->
<script lang="ts">
  import type { Result } from '../../api/types';
  import Assumptions from '../../energy/Assumptions.svelte';
  import { energy, supplyOf } from '../../energy/supply';
  import type { Catalogue } from '../../figures/catalogue';
  import { figure } from '../../format/numbers';
  import Section from '../../ui/Section.svelte';
  import Stats from '../../ui/Stats.svelte';
  import { href } from '../../url/href';

  let { result, catalogue }: { result: Result; catalogue: Catalogue } = $props();

  const parts = $derived(catalogue.parts.filter(({ name }) => result.fits.includes(name)));
</script>

{#if parts.length}
  <Section title="Energy" note="Estimated from the cycles, key set-up included.">
    {#each parts as part (part.name)}
      {const supply = $derived(supplyOf(part, part.current_mhz, { volts: null, ma: null }))}
      {const joules = $derived(result.cycles * supply.joulesPerCycle)}
      {const note = $derived(
        `${part.title}: ${figure(part.milliamps)} mA at ${figure(part.current_mhz)} MHz and ${figure(part.volts)} V`,
      )}
      <Stats
        stats={[
          { label: 'The whole call', value: energy(joules), note },
          ...(result.message_bytes
            ? [{ label: 'Each message byte', value: energy(joules / result.message_bytes) }]
            : []),
        ]}
      />
      <Assumptions assumptions={supply.assumptions} />
    {/each}
    <p class="small">
      <a href={href('energy', { part: parts[0]!.name })}>Use your own voltage and current</a>
    </p>
  </Section>
{/if}
