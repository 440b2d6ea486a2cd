<!-- @component Submits a matrix of schemes, targets, lengths and levels. -->
<script lang="ts">
  import { api } from '../../api/api';
  import { resource } from '../../api/resource.svelte';
  import type { Chip } from '../../api/types';
  import { QUANTITIES } from '../../device/choice';
  import { device } from '../../device/device.svelte';
  import { targetOnBoard } from '../../figures/board';
  import { distinct, type Catalogue } from '../../figures/catalogue';
  import { OUTPUT_BYTES } from '../../figures/kinds';
  import { FUNCTION } from '../../figures/functions';
  import { targetOptions } from '../../figures/target-options';
  import TargetChoices from '../../figures/TargetChoices.svelte';
  import { ownerOf } from '../../figures/versions';
  import { action } from '../../ui/action.svelte';
  import Choices from '../../ui/Choices.svelte';
  import Notice from '../../ui/Notice.svelte';
  import NumberField from '../../ui/NumberField.svelte';
  import NumberList from '../../ui/NumberList.svelte';
  import Section from '../../ui/Section.svelte';
  import Select from '../../ui/Select.svelte';
  import StaleLink from '../../ui/StaleLink.svelte';
  import { href } from '../../url/href';
  import { route } from '../../url/route.svelte';
  import { viewState } from '../../url/view-state.svelte';
  import OwnChip from './OwnChip.svelte';
  import { hasOnlyXofs, leftOut, paramsFor, requestOf, schemesFrom } from './state';

  let { catalogue }: { catalogue: Catalogue } = $props();

  const view = viewState(() => paramsFor(catalogue, device.choice, route.query));
  const sending = action();

  let ownChip = $state.raw<Chip>();

  const values = $derived(view.values);
  const schemes = $derived(schemesFrom(catalogue, values.upload));
  const uploads = $derived(catalogue.uploads.filter(({ id }) => schemesFrom(catalogue, id).length));
  const hasOneOwner = $derived(distinct(uploads.map(({ owner }) => owner)).length === 1);
  const coreOptions = $derived(
    distinct([
      ...values.options,
      ...values.targets.flatMap((name) => Object.keys(catalogue.target(name)!.options)),
    ]),
  );
  const workforce = resource(api.workers);
  const boards = $derived(
    distinct([...(workforce.value?.queues.map(({ name }) => name) ?? []), values.board]).filter(
      targetOnBoard,
    ),
  );
  const plain = (names: string[]) => distinct(names).map((value) => ({ value, label: value }));
  const set = (change: Partial<typeof values>) => view.set(change, { replace: true });

  function submit(event: SubmitEvent) {
    event.preventDefault();
    sending.run(async () => {
      const request = requestOf(catalogue, values, ownChip);
      if (!values.schemes.length) throw new Error('Choose at least one scheme.');
      if (!request.scheme?.length) throw new Error('These schemes have no such implementation.');
      if (!request.targets.length) throw new Error('Choose at least one chip or core.');
      if (!values.opt.length) throw new Error('Choose at least one optimisation level.');
      route.go(href(`jobs/${(await api.submit(request)).id}`));
    });
  }
</script>

<Section title="New job">
  <StaleLink stale={view.stale} />
  <form class="stack" onsubmit={submit}>
    {#if uploads.length}
      <Select
        label="Code"
        value={values.upload}
        options={[
          { value: '', label: 'Built in' },
          ...uploads.map((upload) => ({
            value: upload.id,
            label: `${upload.name}, version ${upload.version}`,
            group: hasOneOwner ? 'Uploads' : `Uploads by ${ownerOf(upload)}`,
          })),
        ]}
        onchange={(upload) => set({ upload, schemes: [], implementations: [] })}
      />
    {/if}
    {#each distinct(schemes.map(({ kind }) => kind)) as kind (kind)}
      <Choices
        label={catalogue.kind(kind)?.title ?? kind}
        values={values.schemes}
        options={schemes
          .filter((scheme) => scheme.kind === kind)
          .map(({ name, title }) => ({
            value: name,
            label: title,
            colour: catalogue.colour(name),
          }))}
        onchange={(schemes) => set({ schemes })}
      />
    {/each}
    <Choices
      label="Implementations (all, if none is ticked)"
      values={values.implementations}
      options={plain(schemes.flatMap((scheme) => scheme.implementations.map(({ name }) => name)))}
      onchange={(implementations) => set({ implementations })}
    />
    {#if boards.length}
      <Select
        label="Run on"
        value={values.board}
        options={[
          { value: '', label: 'Simulators' },
          ...boards.map((value) => ({ value, label: `The real ${catalogue.targetTitle(value)}` })),
        ]}
        onchange={(board) => set({ board })}
      />
    {/if}
    {#if !values.board}
      <TargetChoices
        values={values.targets}
        options={targetOptions(catalogue, catalogue.targets)}
        onchange={(targets) => set({ targets })}
      />
    {/if}
    <OwnChip {catalogue} bind:chip={ownChip} />
    {#if coreOptions.length}
      <Choices
        label="Core options"
        values={values.options}
        options={plain(coreOptions)}
        onchange={(options) => set({ options })}
      />
    {/if}
    <Choices
      label="Optimisation levels"
      values={values.opt}
      options={catalogue.levels.map((value) => ({ value, label: `-${value}` }))}
      onchange={(opt) => set({ opt })}
    />
    <div class="fields">
      {#if schemes.some(({ kind }) => kind !== FUNCTION)}
        <NumberList
          label="Message lengths (bytes)"
          values={values.bytes}
          quantity={QUANTITIES.bytes}
          onchange={(bytes) => set({ bytes: bytes.length ? bytes : [device.bytes] })}
        />
        <NumberList
          label="{hasOnlyXofs(catalogue, values)
            ? 'Customisation string'
            : 'Associated data'} (bytes)"
          values={values.ad}
          quantity={QUANTITIES.bytes}
          onchange={(ad) => set({ ad: ad.length ? ad : [0] })}
        />
      {/if}
      {#if hasOnlyXofs(catalogue, values)}
        <NumberField
          label="Output (bytes)"
          placeholder="the usual length"
          value={values.output || null}
          quantity={OUTPUT_BYTES}
          onchange={(output) => set({ output: output ?? 0 })}
        />
      {/if}
      <NumberField
        label="Clock (MHz)"
        placeholder="the usual one"
        value={values.mhz || null}
        quantity={QUANTITIES.mhz}
        onchange={(mhz) => set({ mhz: mhz ?? 0 })}
      />
    </div>
    <div class="fields">
      <Select
        label="Operation"
        value={values.operation}
        options={[
          { value: '', label: 'The main one' },
          ...plain(schemes.flatMap((scheme) => scheme.operations)),
        ]}
        onchange={(operation) => set({ operation })}
      />
      <Select
        label="Compiler"
        value={values.compiler}
        options={[
          { value: '', label: "The core's own" },
          ...plain(catalogue.targets.flatMap((target) => target.compilers)),
        ]}
        onchange={(compiler) => set({ compiler })}
      />
    </div>
    {#each leftOut(catalogue, values) as why (why)}<Notice tone="warn">{why}</Notice>{/each}
    {#if sending.problem}<Notice tone="bad">{sending.problem}</Notice>{/if}
    <div><button class="primary" disabled={sending.busy}>Measure</button></div>
  </form>
</Section>
