<!-- @component What the device must do, and how much of its memory that may take. -->
<script lang="ts">
  import type { Catalogue } from '../../figures/catalogue';
  import { kindOptions } from '../../figures/kinds';
  import { memory } from '../../format/numbers';
  import NumberField from '../../ui/NumberField.svelte';
  import Select from '../../ui/Select.svelte';
  import type { ViewState } from '../../url/view-state.svelte';
  import { ADMITTED, kindsOf, LEAKS, ORDERS, paramsFor, QUANTITIES, type Values } from './state';

  interface Props {
    catalogue: Catalogue;
    all: { flash: number; ram: number };
    view: ViewState<Values>;
  }
  let { catalogue, all, view }: Props = $props();

  const params = $derived(paramsFor(catalogue));
  const values = $derived(view.values);
  const optionsOf = <Value extends string>(labels: Record<Value, string>) =>
    (Object.keys(labels) as Value[]).map((value) => ({ value, label: labels[value] }));
</script>

{#snippet number(name: 'flash' | 'ram' | 'rate', label: string)}
  <NumberField
    {label}
    value={values[name]}
    quantity={QUANTITIES[name]}
    onchange={(value) => view.set({ [name]: value ?? params[name].fallback })}
  />
{/snippet}

<div class="card fields" role="group" aria-label="Your needs">
  <Select
    label="Kind"
    value={values.kind}
    options={kindOptions(kindsOf(catalogue))}
    onchange={(kind) => view.set({ kind })}
  />
  {@render number('rate', 'Packets a second')}
  <Select
    label="Flash and RAM"
    value={values.room}
    options={optionsOf({
      chip: `All: ${memory(all.flash)}, ${memory(all.ram)}`,
      budget: 'My own budget',
    })}
    onchange={(room) => view.set({ room })}
  />
  {#if values.room === 'budget'}
    {@render number('flash', 'Flash budget (bytes)')}
    {@render number('ram', 'RAM budget (bytes)')}
  {/if}
  <Select
    label="Schemes"
    value={values.schemes}
    options={optionsOf(ADMITTED)}
    onchange={(schemes) => view.set({ schemes })}
  />
  <Select
    label="Leaks"
    value={values.leaks}
    options={optionsOf(LEAKS)}
    onchange={(leaks) => view.set({ leaks })}
  />
  <Select
    label="Order"
    value={values.order}
    options={optionsOf(ORDERS)}
    onchange={(order) => view.set({ order })}
  />
  <Select
    label="Optimisation level"
    value={values.opt}
    options={catalogue.levels.map((value) => ({ value, label: `-${value}` }))}
    onchange={(opt) => view.set({ opt })}
  />
</div>
