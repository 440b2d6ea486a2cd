<!-- @component Measures an upload on one more chip, whose verdicts then join the cores'. -->
<script lang="ts">
  import type { Upload } from '../../api/types';
  import type { Catalogue } from '../../figures/catalogue';
  import ClockField from '../../figures/ClockField.svelte';
  import { isOnChip, jobAt } from '../../figures/place';
  import { targetOptions } from '../../figures/target-options';
  import TargetPicker from '../../figures/TargetPicker.svelte';
  import MeasureButton from '../../jobs/MeasureButton.svelte';
  import Notice from '../../ui/Notice.svelte';
  import Section from '../../ui/Section.svelte';

  let { upload, catalogue }: { upload: Upload; catalogue: Catalogue } = $props();

  const canRun = (chip: string) =>
    upload.implementations.some(({ runs_on }) => runs_on?.includes(chip) ?? true);
  const chips = $derived(
    catalogue.chips.filter(({ name }) => isOnChip(catalogue.place(name)) && canRun(name)),
  );

  /** Two, so that Choose can estimate any other. */
  const LENGTHS = [16, 128];

  let chosen = $state<string>();
  let mhz = $state<number | null>(null);
  const place = $derived(catalogue.place(chosen ?? chips[0]!.name, mhz));
  const refusal = $derived(catalogue.clockRefusal(place));
</script>

{#if chips.length}
  <Section
    title="On a chip"
    note="A chip’s model adds the waits for its flash, which the profile then shows."
  >
    <div class="fields">
      <TargetPicker
        label="Chip"
        value={place.target}
        options={targetOptions(catalogue, chips)}
        onchange={(chip) => ([chosen, mhz] = [chip, null])}
      />
      <ClockField
        value={mhz}
        usual={catalogue.place(place.target).mhz}
        onchange={(it) => (mhz = it)}
      />
    </div>
    {#if refusal}
      <Notice tone="warn">{refusal}</Notice>
    {:else}
      <div>
        <MeasureButton
          label="Measure on the {catalogue.placeTitle(place)}"
          requests={[{ upload_id: upload.id, ...jobAt(place), message_bytes: LENGTHS }]}
        />
      </div>
    {/if}
  </Section>
{/if}
