<!-- @component What the device has, and what it must do. -->
<script lang="ts">
  import type { Catalogue } from '../../figures/catalogue';
  import { kindOptions } from '../../figures/kinds';
  import { figure } from '../../format/numbers';
  import ParamField from '../../ui/ParamField.svelte';
  import Select from '../../ui/Select.svelte';
  import type { ViewState } from '../../url/view-state.svelte';
  import { BUDGET, kindsOf, ORDERS, paramsFor, type Values } from './state';

  let { catalogue, view }: { catalogue: Catalogue; view: ViewState<Values> } = $props();

  const SIZE_HINT = 'Bytes, or a size such as 8 kB.';

  const params = $derived(paramsFor(catalogue));
  const values = $derived(view.values);
  const size = (bytes: number) => (bytes < 1024 ? `${bytes} B` : `${figure(bytes / 1024)} KiB`);
  const parts = $derived([
    ...catalogue.parts.map((part) => ({
      value: part.name,
      label: `${part.title} (${size(part.flash_bytes)}, ${size(part.ram_bytes)})`,
    })),
    { value: BUDGET, label: 'My own budget' },
  ]);
</script>

{#snippet number(name: 'flash' | 'ram' | 'bytes' | 'rate' | 'mhz', label: string, expects: string)}
  <ParamField
    {label}
    {expects}
    value={values[name]}
    param={params[name]}
    onchange={(value) => view.set({ [name]: value })}
  />
{/snippet}

<div class="card stack tight" role="group" aria-label="Your needs">
  <div class="fields">
    <Select
      label="Kind"
      value={values.kind}
      options={kindOptions(kindsOf(catalogue))}
      onchange={(kind) => view.set({ kind })}
    />
    <Select
      label="Part"
      value={values.part}
      options={parts}
      onchange={(part) => view.set({ part })}
    />
    {#if values.part === BUDGET}
      <Select
        label="Core"
        value={values.target}
        options={catalogue.cores.map(({ name, title }) => ({ value: name, label: title }))}
        onchange={(target) => view.set({ target })}
      />
      {@render number('flash', 'Flash budget (bytes)', SIZE_HINT)}
      {@render number('ram', 'RAM budget (bytes)', SIZE_HINT)}
    {/if}
    <Select
      label="Order"
      value={values.order}
      options={(Object.keys(ORDERS) as Values['order'][]).map((value) => ({
        value,
        label: ORDERS[value],
      }))}
      onchange={(order) => view.set({ order })}
    />
    <Select
      label="Compiler level"
      value={values.opt}
      options={catalogue.levels.map((value) => ({ value, label: `-${value}` }))}
      onchange={(opt) => view.set({ opt })}
    />
  </div>
  <div class="fields">
    {@render number('bytes', 'Packet (bytes)', 'A whole number from 0 to 131,072.')}
    {@render number('rate', 'Packets a second', 'A number, such as 10 or 0.5.')}
    {@render number('mhz', 'Clock (MHz)', 'A number from 0.001 to 10,000.')}
  </div>
</div>
