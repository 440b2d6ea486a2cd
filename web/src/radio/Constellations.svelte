<!-- @component The payload's points at each stage of the receiver. -->
<script lang="ts">
  import Constellation from './Constellation.svelte';
  import type { Dots } from './picture';
  import type { Stage } from './types';

  /** `history` is newest first. */
  let { history, marksWrong = false }: { history: Dots[]; marksWrong?: boolean } = $props();

  const STAGES: [Stage, string, string][] = [
    ['raw', 'Raw', 'a dot for each carrier of each symbol'],
    ['corrected', 'Frequency-corrected', 'the rotation from a frequency offset undone'],
    ['equalised', 'Equalised', 'each carrier’s gain and phase undone'],
    ['tracked', 'Phase-tracked', 'the bits are read from these'],
  ];
</script>

<div class="stack tight">
  <div class="stages">
    {#each STAGES as [stage, title, meaning] (stage)}
      <figure>
        <Constellation label="{title} points" {history} {stage} />
        <figcaption class="small">
          <strong>{title}</strong><span class="muted wide-only">: {meaning}</span>
        </figcaption>
      </figure>
    {/each}
  </div>
  <p class="row small muted">
    <span><i class="key received"></i> received</span>
    {#if marksWrong}<span><i class="key mistaken"></i> decided wrongly</span>{/if}
    <span><i class="key target"></i> ideal point</span>
  </p>
</div>

<style>
  .stages {
    display: grid;
    grid-template-columns: repeat(4, minmax(0, 1fr));
    gap: 0.4rem var(--gap);
  }
  figure {
    margin: 0;
  }
  figcaption {
    margin-top: 0.2rem;
  }
  .key {
    display: inline-block;
    width: 0.55rem;
    height: 0.55rem;
  }
  .received {
    background: var(--series-0);
    scale: 0.7;
  }
  .mistaken {
    background: var(--series-1);
  }
  .target {
    border: 2px solid var(--ink);
    border-radius: 50%;
  }
  @media (max-width: 40rem) {
    .stages {
      grid-template-columns: repeat(2, minmax(0, 1fr));
    }
  }
</style>
