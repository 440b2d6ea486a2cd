<!-- @component The bar that sets the device. On a phone it folds into one line. -->
<script lang="ts">
  import type { Catalogue } from '../figures/catalogue';
  import ClockField from '../figures/ClockField.svelte';
  import { targetOptions } from '../figures/target-options';
  import TargetPicker from '../figures/TargetPicker.svelte';
  import { bytes, figure, megahertz } from '../format/numbers';
  import NumberField from '../ui/NumberField.svelte';
  import Select from '../ui/Select.svelte';
  import { QUANTITIES, USUAL_BYTES } from './choice';
  import { device } from './device.svelte';

  let { catalogue }: { catalogue: Catalogue } = $props();

  let isOpen = $state(false);
  const { place, part, supply, choice } = $derived(device);
  const targets = $derived([
    ...catalogue.targets,
    ...catalogue.ownChips.map(({ target }) => ({
      ...target,
      title: `${target.name}, from a chip file`,
      boards: [],
    })),
  ]);
  const lenders = $derived(catalogue.parts.filter(({ target }) => target === place.target));
  const summary = $derived(
    [megahertz(place.mhz), bytes(device.bytes), supply && `${figure(supply.volts)} V`]
      .filter(Boolean)
      .join(' · '),
  );
</script>

<section aria-label="Your device">
  <button type="button" aria-expanded={isOpen} onclick={() => (isOpen = !isOpen)}>
    <span><strong>{catalogue.targetTitle(place.target)}</strong> · {summary}</span>
    <span class="verb">{isOpen ? 'Done' : 'Change'}</span>
  </button>
  <div class={['bar', { isOpen }]}>
    <div class="wide">
      <TargetPicker
        value={place.target}
        options={targetOptions(catalogue, targets)}
        onchange={(target) => device.set({ target })}
      />
    </div>
    <!-- Text that was refused must not outlast its chip. -->
    {#key place.target}
      <ClockField
        value={choice.mhz}
        usual={catalogue.place(place.target).mhz}
        onchange={(mhz) => device.set({ mhz })}
      />
    {/key}
    <NumberField
      label="Packet (bytes)"
      value={device.bytes}
      quantity={QUANTITIES.bytes}
      onchange={(bytes) => device.set({ bytes: bytes ?? USUAL_BYTES })}
    />
    {#if device.isSimulated}
      {#key part?.name}
        <NumberField
          label="Supply (V)"
          placeholder={part ? figure(part.volts) : 'not known'}
          value={choice.volts}
          quantity={QUANTITIES.volts}
          onchange={(volts) => device.set({ volts })}
        />
        <NumberField
          label="Active current (mA)"
          placeholder={part && supply ? figure(supply.milliamps) : 'not known'}
          value={choice.ma}
          quantity={QUANTITIES.ma}
          onchange={(ma) => device.set({ ma })}
        />
      {/key}
      {#if part && part.name !== place.target}
        <div class="lender">
          <Select
            label="Current and memory of"
            value={part.name}
            options={lenders.map(({ name, title }) => ({ value: name, label: title }))}
            onchange={(part) => device.set({ part })}
          />
        </div>
      {/if}
    {/if}
  </div>
</section>

<style>
  section {
    padding-inline: var(--margin);
    border-bottom: 1px solid var(--line);
    background: var(--sunken);
  }
  .bar {
    display: flex;
    flex-wrap: wrap;
    align-items: start;
    gap: 0.4rem 0.75rem;
    padding-block: 0.45rem 0.65rem;
  }
  .bar > :global(*) {
    flex: 1 1 7.25rem;
    min-width: 0;
    max-width: 9rem;
  }
  .bar > .wide {
    flex: 3 1 14rem;
    max-width: 22rem;
  }
  .bar > .lender {
    flex-basis: 10rem;
    max-width: 13rem;
  }
  button {
    display: none;
    justify-content: space-between;
    width: 100%;
    min-height: 2.5rem;
    padding-inline: 0;
    border: 0;
    background: none;
    font-weight: 400;
    text-align: left;
    outline-offset: -2px;
  }
  .verb {
    color: var(--accent);
    font-weight: 500;
  }
  @media (max-width: 40rem) {
    button {
      display: flex;
    }
    .bar:not(.isOpen) {
      display: none;
    }
    section .bar > :global(*) {
      flex-basis: 40%;
      max-width: none;
    }
    section .bar > .wide {
      flex-basis: 100%;
    }
  }
</style>
