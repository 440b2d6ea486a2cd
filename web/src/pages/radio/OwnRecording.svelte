<!-- @component Takes a recording: a SigMF pair or archive, or a raw file. -->
<script lang="ts">
  import { RadioWorker } from '../../radio/radio-worker';
  import DropZone from '../../ui/DropZone.svelte';
  import { latest } from '../../ui/latest.svelte';
  import Notice from '../../ui/Notice.svelte';
  import Section from '../../ui/Section.svelte';
  import FrameList from './FrameList.svelte';

  const worker = new RadioWorker();
  // The last two, since a pair may come one file at a time.
  let files = $state.raw<File[]>([]);
  const opened = latest(async () =>
    files.length ? worker.run('openRecording', files) : undefined,
  );

  function take(...added: File[]) {
    files = [...files, ...added].slice(-2);
  }
</script>

<Section title="Your own recording" note="It stays on this page.">
  <!-- The drop zone passes on a drop's first file only. -->
  <div
    class="stack"
    ondropcapture={(event) => take(...[...(event.dataTransfer?.files ?? [])].slice(1))}
  >
    <DropZone
      label="Drop a recording"
      hint="A SigMF pair or archive, or raw cf32, ci16 or ci8; up to 256 MiB"
      onfile={take}
    />
  </div>
  {#if opened.error}
    <Notice tone="bad">{opened.error}</Notice>
  {:else if opened.value && 'missing' in opened.value}
    <Notice>Now add {opened.value.missing}.</Notice>
  {:else if opened.value}
    {#key opened.value}<FrameList recording={opened.value} {worker} />{/key}
  {/if}
</Section>
