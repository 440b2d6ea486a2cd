<!-- @component The payload's points at each stage of the receiver. Older frames fade. -->
<script lang="ts">
  import type { Dots } from '../../radio/picture';
  import type { Stage } from '../../radio/types';

  /** `history` is newest first. */
  let { history, marksWrong = false }: { history: Dots[]; marksWrong?: boolean } = $props();

  const STAGES: [Stage, string, string][] = [
    ['raw', 'Raw', 'straight from the FFT'],
    ['corrected', 'Frequency-corrected', 'the spin taken out'],
    ['equalised', 'Equalised', 'each carrier’s gain and phase undone'],
    ['tracked', 'Phase-tracked', 'what is decided on'],
  ];
  const REACH = 1.7;

  const fade = (age: number) => 0.85 * (1 - age / history.length) ** 1.5;
</script>

<div class="stack tight">
  <div class="stages">
    {#each STAGES as [stage, title, meaning] (stage)}
      <figure>
        <svg
          role="img"
          aria-label="{title} points"
          viewBox="{-REACH} {-REACH} {2 * REACH} {2 * REACH}"
        >
          <path class="axes" d="M{-REACH} 0H{REACH}M0 {-REACH}V{REACH}" />
          {#each history as dots, age (dots)}
            <path class="right" d={dots.stages[stage].right} stroke-opacity={fade(age)} />
          {/each}
          {#each history as dots, age (dots)}
            <path class="wrong" d={dots.stages[stage].wrong} stroke-opacity={fade(age)} />
          {/each}
          {#if history[0]}
            <path class="ideal" d={history[0].ideal} />
            <path class="hole" d={history[0].ideal} />
          {:else}
            <text text-anchor="middle" y="-0.15">No frame</text>
          {/if}
        </svg>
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
  svg {
    display: block;
    width: 100%;
    border-radius: var(--radius);
    background: var(--sunken);
    fill: none;
    stroke-linecap: round;
  }
  figcaption {
    margin-top: 0.2rem;
  }
  text {
    fill: var(--muted);
    font-size: 0.22px;
  }
  .axes {
    stroke: var(--line-strong);
    stroke-opacity: 0.5;
    stroke-width: 0.008;
  }
  .right {
    stroke: var(--series-0);
    stroke-width: 0.04;
  }
  .wrong {
    stroke: var(--series-1);
    stroke-linecap: square;
    stroke-width: 0.055;
  }
  .ideal {
    stroke: var(--ink);
    stroke-width: 0.075;
  }
  .hole {
    stroke: var(--surface);
    stroke-width: 0.04;
  }
  .key {
    display: inline-block;
    width: 0.55rem;
    height: 0.55rem;
    border-radius: 50%;
  }
  .received {
    background: var(--series-0);
  }
  .mistaken {
    border-radius: 0;
    background: var(--series-1);
  }
  .target {
    border: 2px solid var(--ink);
  }
  @media (max-width: 40rem) {
    .stages {
      grid-template-columns: repeat(2, minmax(0, 1fr));
    }
  }
</style>
