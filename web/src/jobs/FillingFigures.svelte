<!-- @component Has the device's figures measured first, and says that more are on their way. -->
<script lang="ts">
  import { api } from '../api/api';
  import { IS_STATIC } from '../api/mode';
  import { resource } from '../api/resource.svelte';
  import { device } from '../device/device.svelte';
  import { action } from '../ui/action.svelte';
  import Filling from './Filling.svelte';
  import { following } from './following.svelte';
  import JobLine from './JobLine.svelte';
  import { isOpen, leading } from './status';

  interface Props {
    /** The page also charts what is measured for the papers' tables, so that is asked for next. */
    thenPapers?: boolean;
    /** The server fills nothing for a chip from a user's own file. */
    isShipped?: boolean;
  }
  let { thenPapers = false, isShipped = true }: Props = $props();

  let isBusy = $state(true);
  const jobs = resource(async () => (IS_STATIC ? [] : api.jobs()));
  const asked = $derived(
    leading(jobs.value?.filter((it) => it.kind === 'measure' && isOpen(it)) ?? []),
  );
  const work = following(() => (asked ? [asked.id] : []));
  const stopping = action();
</script>

{#if isShipped}<Filling
    place="results"
    target={device.place.target}
    doing="Measuring every scheme"
    bind:isBusy
  />{/if}
{#if thenPapers && !isBusy}<Filling place="papers" doing="Measuring what the papers did" />{/if}
{#if asked}<div role="group" aria-label="Being measured">
    <JobLine job={asked} />
    {#if work.mayCancel}<button
        type="button"
        class="quiet"
        disabled={stopping.busy}
        onclick={() => stopping.run(work.cancel)}
      >
        Stop it
      </button>{/if}
    {#if stopping.problem}<span class="danger small" role="alert">{stopping.problem}</span>{/if}
  </div>{/if}
