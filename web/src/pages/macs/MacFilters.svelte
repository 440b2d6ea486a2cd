<!-- @component The conditions that all the page's figures share. -->
<script lang="ts">
  import { distinct } from '../../figures/catalogue';
  import { count } from '../../format/numbers';
  import Choices from '../../ui/Choices.svelte';
  import Select from '../../ui/Select.svelte';
  import type { Lineup } from './lineup';
  import { coreChoices, macsOf, type View } from './state';

  let { lineup, view }: { lineup: Lineup; view: View } = $props();

  const { catalogue, values } = $derived(lineup);
  const lengths = $derived(
    distinct([values.bytes, ...lineup.figures.map((it) => it.message_bytes)]).sort((a, b) => a - b),
  );
</script>

<div class="card stack tight" role="group" aria-label="Filters">
  <div class="fields">
    <Select
      label="Core"
      value={values.core}
      options={coreChoices(catalogue)}
      onchange={(core) => view.set({ core })}
    />
    <Select
      label="Key set-up"
      value={values.setup}
      options={[
        { value: 'included', label: 'Included' },
        { value: 'excluded', label: 'Left out' },
      ]}
      onchange={(setup) => view.set({ setup })}
    />
    <Select
      label="Code"
      value={values.code}
      options={[
        { value: 'tuned', label: 'Tuned' },
        { value: 'portable', label: 'Portable C' },
      ]}
      onchange={(code) => view.set({ code })}
    />
    <Select
      label="Message"
      value={String(values.bytes)}
      options={lengths.map((bytes) => ({ value: String(bytes), label: count(bytes, 'byte') }))}
      onchange={(bytes) => view.set({ bytes: Number(bytes) })}
    />
  </div>
  <Choices
    label="Only these MACs"
    values={values.schemes}
    options={macsOf(catalogue).map(({ name, title }) => ({
      value: name,
      label: title,
      colour: catalogue.colour(name),
    }))}
    onchange={(schemes) => view.set({ schemes })}
  />
</div>
