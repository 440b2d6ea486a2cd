<!-- @component The frame around every page: navigation, theme and the state of the connection. -->
<script lang="ts">
  import { api } from './api/api';
  import { live } from './api/live.svelte';
  import Loaded from './api/Loaded.svelte';
  import { IS_STATIC } from './api/mode';
  import { resource } from './api/resource.svelte';
  import SignIn from './api/SignIn.svelte';
  import { Catalogue } from './figures/catalogue';
  import { PAGES } from './pages/pages';
  import CopyButton from './ui/CopyButton.svelte';
  import Loading from './ui/Loading.svelte';
  import Notice from './ui/Notice.svelte';
  import ThemeSwitch from './ui/ThemeSwitch.svelte';
  import { href } from './url/href';
  import { route } from './url/route.svelte';

  const pages = PAGES.filter((page) => !(IS_STATIC && page.needsServer));
  const page = $derived(pages.find(({ path }) => path === route.page) ?? pages[0]!);
  const loading = $derived(page.load());

  const session = resource(async () => (IS_STATIC ? null : api.session()));
  const catalogue = resource(
    async () => new Catalogue(...(await Promise.all([api.catalogue(), api.uploads()]))),
  );
  live.watch();

  let main: HTMLElement;
  let arrived = false;

  // A new page starts at its top, for the eye and for the keyboard.
  $effect(() => {
    void [page, route.subject];
    if (arrived) {
      main.focus({ preventScroll: true });
      scrollTo(0, 0);
    }
    arrived = true;
  });
</script>

<svelte:head><title>{page.title} · Featherbench</title></svelte:head>

<header>
  <button class="skip" onclick={() => main.focus()}>Skip to the content</button>
  <a class="brand" href={href('')}>
    <svg viewBox="4 4 24 24" aria-hidden="true">
      <path d="M6 26 22 10M11 21v-8m0 8h8m-4-4V9m0 8h8m-4-4V7m0 6h6" />
    </svg>
    Featherbench
  </a>
  <nav aria-label="Pages">
    {#each pages.filter(({ unlisted }) => !unlisted) as { path, title } (path)}
      <a href={href(path)} aria-current={path === page.path ? 'page' : undefined}>{title}</a>
    {/each}
  </nav>
  <div class="row tools">
    <CopyButton label="Copy link" text={() => location.href} />
    <ThemeSwitch />
  </div>
</header>

<main class="stack" tabindex="-1" bind:this={main}>
  {#if !live.online}
    <div class="pinned">
      <Notice tone="bad">
        <strong>The server cannot be reached.</strong> What you see may be out of date; the page reconnects
        by itself.
      </Notice>
    </div>
  {/if}
  {#if session.value?.needs_token}<SignIn session={session.value} />{/if}
  {#if route.page && route.page !== page.path}
    <Notice tone="warn">
      There is no page called <code>{route.page}</code>, so this is {page.title}.
    </Notice>
  {/if}
  <!-- The last page must leave at once, or it would ask for the next one's subject. -->
  {#key page}
    {#await loading}
      <Loading what="the page" />
    {:then { default: Page }}
      <Loaded from={catalogue} what="the catalogue">
        {#snippet children(catalogue)}
          {#key route.subject}<Page {catalogue} />{/key}
        {/snippet}
      </Loaded>
    {:catch}
      <Notice tone="bad">
        This page could not be loaded.
        <button class="quiet" onclick={() => location.reload()}>Try again</button>
      </Notice>
    {/await}
  {/key}
</main>

<style>
  header,
  main {
    padding-inline: max(clamp(0.6rem, 2.5vw, 2rem), 50vw - 39rem);
  }
  header {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    column-gap: 1.5rem;
    border-bottom: 1px solid var(--line);
    background: var(--surface);
  }
  main {
    padding-block: clamp(0.7rem, 2vw, 1.4rem) 4rem;
    outline: none;
  }
  .brand {
    display: flex;
    align-items: center;
    gap: 0.4rem;
    color: var(--ink);
    font-size: 1.1rem;
    font-weight: 600;
    letter-spacing: -0.02em;
    text-decoration: none;
  }
  svg {
    width: 1.6rem;
    fill: none;
    stroke: var(--accent);
    stroke-width: 2;
    stroke-linecap: round;
  }
  nav {
    display: flex;
    flex: 1 1 0;
    overflow-x: auto;
  }
  nav a {
    padding: 0.95rem 0.65rem;
    white-space: nowrap;
    color: var(--muted);
    font-weight: 500;
    text-decoration: none;
    outline-offset: -4px;
  }
  nav a:hover,
  nav a[aria-current] {
    color: var(--ink);
  }
  nav a[aria-current] {
    box-shadow: inset 0 -2px var(--accent);
  }
  .pinned {
    position: sticky;
    top: 0.5rem;
    z-index: 3;
  }
  .tools {
    margin-left: auto;
  }
  .skip {
    position: absolute;
    top: 0.5rem;
  }
  .skip:not(:focus) {
    top: -4rem;
  }
  @media (max-width: 64rem) {
    header {
      padding-top: 0.45rem;
    }
    nav {
      flex: 1 0 100%;
      flex-wrap: wrap;
      order: 1;
    }
    nav a {
      flex: 1;
      padding: 0.45rem 0.3rem;
      font-size: 0.875rem;
      text-align: center;
    }
  }
</style>
