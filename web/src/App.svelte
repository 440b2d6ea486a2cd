<!-- @component The frame around every page: navigation, theme and the state of the connection. -->
<script lang="ts">
  import { api } from './api/api';
  import { live } from './api/live.svelte';
  import Loaded from './api/Loaded.svelte';
  import { IS_STATIC } from './api/mode';
  import { resource } from './api/resource.svelte';
  import SignIn from './api/SignIn.svelte';
  import { device } from './device/device.svelte';
  import DeviceBar from './device/DeviceBar.svelte';
  import OnDevice from './device/OnDevice.svelte';
  import { Catalogue } from './figures/catalogue';
  import AwaitedPage from './frame/AwaitedPage.svelte';
  import Masthead from './frame/Masthead.svelte';
  import SettingUp from './frame/SettingUp.svelte';
  import { PAGES } from './pages/pages';
  import Loading from './ui/Loading.svelte';
  import Notice from './ui/Notice.svelte';
  import { setTroubleSection } from './ui/trouble';
  import { manual } from './url/manual';
  import { route } from './url/route.svelte';

  const pages = PAGES.filter((page) => !(IS_STATIC && page.needsServer));
  const page = $derived(pages.find(({ path }) => path === route.page) ?? pages[0]!);
  const lacking = $derived(page.runs?.filter((it) => import.meta.env.WITHOUT.includes(it)) ?? []);
  const loading = $derived(page.load());
  const title = $derived(page.place?.toLowerCase() === page.path ? page.place : page.title);

  const session = resource(async () => (IS_STATIC ? null : api.session()));
  const catalogue = resource(
    async () =>
      new Catalogue(...(await Promise.all([api.catalogue(), api.uploads(), api.ownChips()]))),
  );
  setTroubleSection(() => page.trouble ?? 'how-to/troubleshooting');
  live.watch();
  device.follow(() => catalogue.value);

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

<svelte:head><title>{title} · Featherbench</title></svelte:head>

<Masthead {pages} {page} onskip={() => main.focus()} />
{#if page.device && catalogue.value}<DeviceBar catalogue={catalogue.value} />{/if}

<main class="stack" tabindex="-1" bind:this={main}>
  {#if !live.online}
    <div class="pinned">
      <Notice tone="bad" help="">
        <strong>The server cannot be reached.</strong> What you see may be out of date; the page reconnects
        by itself.
      </Notice>
    </div>
  {/if}
  {#if session.value?.needs_token}<SignIn session={session.value} />{/if}
  {#if route.page && route.page !== page.path}
    <Notice tone="warn">
      There is no page called <code>{route.page}</code>, so this is {title}.
    </Notice>
  {/if}
  {#if live.online && live.tools.length && !lacking.length}<SettingUp tools={live.tools} />{/if}
  <!-- The last page must leave at once, or it would ask for the next one's subject. -->
  {#key page}
    {#if lacking.length}
      <AwaitedPage {title} {lacking} />
    {:else}
      {#await loading}
        <Loading what="the page" />
      {:then { default: Page }}
        <Loaded from={catalogue} what="the catalogue">
          {#snippet children(catalogue)}
            <OnDevice {catalogue} takes={page.device} takesOwnChip={page.takesOwnChip}>
              {#key route.subject}<Page {catalogue} />{/key}
            </OnDevice>
          {/snippet}
        </Loaded>
      {:catch}
        <Notice tone="bad">
          This page could not be loaded.
          <button class="quiet" onclick={() => location.reload()}>Try again</button>
        </Notice>
      {/await}
    {/if}
  {/key}
</main>
<footer class="small">
  <a href={manual(page.manual)}>How this page works</a>
  <a href={manual('explanations/trust')}>How far to trust a figure</a>
  <a href={manual('reference/glossary')}>Glossary</a>
</footer>

<style>
  main {
    align-content: start;
    padding: clamp(0.7rem, 2vw, 1.4rem) var(--margin) 1.5rem;
    outline: none;
    /* So that the footer does not jump while a page loads. */
    min-height: 100vh;
  }
  footer {
    display: flex;
    flex-wrap: wrap;
    gap: 0.5rem 1.5rem;
    padding: 1rem var(--margin) 2rem;
    border-top: 1px solid var(--line);
  }
  .pinned {
    position: sticky;
    top: 0.5rem;
    z-index: 3;
  }
</style>
