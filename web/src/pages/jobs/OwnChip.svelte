<!-- @component Takes a user's chip file, which the server checks. No link holds it. -->
<script lang="ts">
  import { api } from '../../api/api';
  import type { Chip } from '../../api/types';
  import type { Catalogue } from '../../figures/catalogue';
  import { megahertz, memory } from '../../format/numbers';
  import { action } from '../../ui/action.svelte';
  import DropZone from '../../ui/DropZone.svelte';
  import Notice from '../../ui/Notice.svelte';
  import { href } from '../../url/href';

  let { catalogue, chip = $bindable() }: { catalogue: Catalogue; chip?: Chip } = $props();

  /** The server refuses far less, and names its limit. This only spares it a wrong, huge file. */
  const MOST_SENT_BYTES = 1 << 17;

  const reading = action();
  const original = $derived(chip && catalogue.target(chip.name.replace(/^my-/, '')));

  function read(file: File) {
    chip = undefined;
    reading.run(async () => {
      chip = await api.readChip(file.name, await file.slice(0, MOST_SENT_BYTES).text());
    });
  }
</script>

<details>
  <summary>A chip file of your own{chip ? `: ${chip.name}` : ''}</summary>
  <div class="stack tight">
    <DropZone
      label="Drop a chip file, or choose one"
      hint="TOML; its name names the chip"
      onfile={read}
    />
    {#if reading.problem}<Notice tone="bad" help="reference/chip-file">
        {reading.problem}
      </Notice>{/if}
    {#if chip}
      <Notice tone="good">
        <strong>{chip.name}</strong> is measured too: a {catalogue.targetTitle(
          chip.core.toLowerCase(),
        )}
        with {memory(chip.memory.flash_bytes)} of flash and {memory(chip.memory.ram_bytes)} of RAM, usually
        at {megahertz(chip.clock.usual_mhz)}.
        {#if original && original.name !== chip.name}
          In this job it takes the place of the {original.title}.
        {/if}
        <button type="button" class="quiet" onclick={() => (chip = undefined)}>Remove</button>
      </Notice>
    {:else}
      <p class="small muted">Start from the file of <a href={href('chips')}>a similar chip</a>.</p>
    {/if}
  </div>
</details>
