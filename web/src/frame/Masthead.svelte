<!-- @component The places, the pages of the current one, and what is always one click away. -->
<script lang="ts">
  import { device } from '../device/device.svelte';
  import CopyButton from '../ui/CopyButton.svelte';
  import ThemeSwitch from '../ui/ThemeSwitch.svelte';
  import { href } from '../url/href';
  import { manual } from '../url/manual';
  import { PLACES, type Listing } from './places';

  interface Props {
    pages: Listing[];
    page: Listing;
    onskip: () => void;
  }
  let { pages, page, onskip }: Props = $props();

  const pagesOf = (place?: string) => pages.filter((it) => it.place === place && !it.unlisted);
  const siblings = $derived(page.place ? pagesOf(page.place) : []);
</script>

{#snippet links(listed: Listing[])}
  {#each listed as { path, title } (path)}
    <a href={device.href(path)} aria-current={path === page.path ? 'page' : undefined}>{title}</a>
  {/each}
{/snippet}

<header>
  <button class="skip" onclick={onskip}>Skip to the content</button>
  <div class="top">
    <a class="brand" href={href('')}>
      <svg viewBox="4 4 24 24" aria-hidden="true">
        <path d="M6 26 22 10M11 21v-8m0 8h8m-4-4V9m0 8h8m-4-4V7m0 6h6" />
      </svg>
      <span>Featherbench</span>
    </a>
    <nav class="places" aria-label="Places">
      {#each PLACES as place (place)}
        {const first = $derived(pagesOf(place)[0])}
        {#if first}
          <a href={device.href(first.path)} aria-current={place === page.place || undefined}>
            {place}
          </a>
        {/if}
      {/each}
    </nav>
    <nav class="tools" aria-label="Tools">
      {@render links(pagesOf())}<a href={manual()}>Manual</a>
    </nav>
    <div class="row">
      <span class="wide-only"><CopyButton label="Copy link" text={() => location.href} /></span>
      <ThemeSwitch />
    </div>
  </div>
  {#if siblings.length > 1}
    <nav class="within" aria-label="Pages of {page.place}">{@render links(siblings)}</nav>
  {/if}
</header>

<style>
  header {
    background: var(--surface);
  }
  .top,
  .within {
    padding-inline: var(--margin);
    border-bottom: 1px solid var(--line);
  }
  .top,
  nav,
  .brand {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
  }
  .top {
    column-gap: clamp(0.3rem, 1.5vw, 1.25rem);
  }
  a {
    color: var(--muted);
    font-weight: 500;
    text-decoration: none;
    white-space: nowrap;
  }
  a:hover,
  a[aria-current] {
    color: var(--ink);
  }
  .brand {
    gap: 0.3rem;
    color: var(--ink);
    font-size: clamp(1rem, 2.5vw, 1.1rem);
    font-weight: 600;
    letter-spacing: -0.02em;
  }
  svg {
    width: 1.45em;
    fill: none;
    stroke: var(--accent);
    stroke-width: 2;
    stroke-linecap: round;
  }
  .places a {
    padding: 0.85rem 0.7rem;
    outline-offset: -4px;
  }
  .places a[aria-current] {
    box-shadow: inset 0 -2px var(--accent);
  }
  .tools {
    margin-left: auto;
  }
  .within {
    gap: 0.2rem;
    padding-block: 0.3rem;
  }
  :is(.tools, .within) a {
    padding: 0.2rem clamp(0.35rem, 1vw, 0.65rem);
    border-radius: var(--radius);
    font-size: 0.8125rem;
  }
  :is(.tools, .within) a[aria-current] {
    background: var(--accent-wash);
    color: var(--accent);
  }
  .skip {
    position: absolute;
    top: 0.5rem;
    left: var(--margin);
  }
  .skip:not(:focus) {
    top: -4rem;
  }
  @media (max-width: 64rem) {
    .top {
      padding-top: 0.45rem;
    }
    .places {
      flex: 1 0 100%;
      order: 1;
    }
    .places a {
      flex: 1 1 auto;
      padding: 0.55rem 0.2rem;
      font-size: 0.875rem;
      text-align: center;
    }
  }
</style>
