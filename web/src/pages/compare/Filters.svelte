<!-- @component The choices that most visitors need, and the rest behind a fold. -->
<script lang="ts">
  import { QUANTITIES } from '../../device/choice';
  import type { Catalogue } from '../../figures/catalogue';
  import { kindOptions, OUTPUT_BYTES } from '../../figures/kinds';
  import { METRIC_NAMES, METRICS } from '../../figures/metrics';
  import { count } from '../../format/numbers';
  import { capitalised } from '../../format/words';
  import Choices from '../../ui/Choices.svelte';
  import NumberField from '../../ui/NumberField.svelte';
  import Select from '../../ui/Select.svelte';
  import { implementationsOf, operationsOf, type View } from './state';

  let { catalogue, view }: { catalogue: Catalogue; view: View } = $props();

  const values = $derived(view.values);
  const operation = $derived(catalogue.operation(values.kind, values.operation)!);
  // Its operations differ as much as kinds do, so their choice is not folded away.
  const isPublicKey = $derived(catalogue.kind(values.kind)!.is_public_key);
  const folded = $derived([
    ...(isPublicKey ? [] : [values.operation]),
    `-${values.opt}`,
    ...(values.schemes.length ? [count(values.schemes.length, 'scheme')] : []),
    ...values.implementations,
  ]);
  const plain = (names: readonly string[]) => names.map((value) => ({ value, label: value }));

  function setKind(kind: string) {
    // This kind's main operation counts as the default, and so stays out of the URL.
    const operation = operationsOf(catalogue, values.kind)[0];
    const output = catalogue.usualOutputBytes(values.kind);
    view.set({ kind, operation, output, schemes: [], implementations: [], baseline: '' });
  }
</script>

{#snippet operations()}
  <Select
    label="Operation"
    value={values.operation}
    options={plain(operationsOf(catalogue, values.kind))}
    onchange={(operation) => view.set({ operation })}
  />
{/snippet}

<div class="filters" role="group" aria-label="Filters">
  <div class="fields first">
    <Select
      label="Kind"
      value={values.kind}
      options={kindOptions(catalogue.chartedKinds)}
      onchange={setKind}
    />
    {#if isPublicKey}{@render operations()}{/if}
    {#if operation.usual_output_bytes}
      <NumberField
        label="Output (bytes)"
        value={values.output}
        quantity={OUTPUT_BYTES}
        onchange={(output) => view.set({ output: output ?? operation.usual_output_bytes })}
      />
    {/if}
    <Select
      label="Rank by"
      value={values.metric}
      options={METRIC_NAMES.map((value) => ({ value, label: METRICS[value].title }))}
      onchange={(metric) => view.set({ metric })}
    />
  </div>
  <details>
    <summary>More filters <span class="muted small">{folded.join(' · ')}</span></summary>
    <div class="card stack tight">
      <div class="fields">
        {#if !isPublicKey}{@render operations()}{/if}
        {#if operation.takes_ad}
          <NumberField
            label="{capitalised(operation.ad_noun)} (bytes)"
            value={values.ad}
            quantity={QUANTITIES.bytes}
            onchange={(ad) => view.set({ ad: ad ?? 0 })}
          />
        {/if}
        <Select
          label="Optimisation level"
          value={values.opt}
          options={catalogue.levels.map((value) => ({ value, label: `-${value}` }))}
          onchange={(opt) => view.set({ opt })}
        />
        <Select
          label="Published figures"
          value={values.published}
          options={[
            { value: 'shown', label: 'Shown' },
            { value: 'hidden', label: 'Hidden' },
          ]}
          onchange={(published) => view.set({ published })}
        />
      </div>
      <Choices
        label="Only these schemes"
        values={values.schemes}
        options={catalogue.ofKind(values.kind).map(({ name, title }) => ({
          value: name,
          label: title,
          colour: catalogue.colour(name),
        }))}
        onchange={(schemes) => view.set({ schemes })}
      />
      <Choices
        label="Only these implementations"
        values={values.implementations}
        options={plain(implementationsOf(catalogue, values.kind))}
        onchange={(implementations) => view.set({ implementations })}
      />
    </div>
  </details>
</div>

<style>
  .filters {
    display: flex;
    flex-wrap: wrap;
    align-items: end;
    gap: 0.35rem 1rem;
  }
  .first {
    flex: 0 1 31.75rem;
  }
  details:not([open]) {
    padding-bottom: 0.4rem;
  }
  details[open] {
    flex-basis: 100%;
    min-width: 0;
  }
  summary span {
    margin-left: 0.4rem;
    font-weight: 400;
  }
</style>
