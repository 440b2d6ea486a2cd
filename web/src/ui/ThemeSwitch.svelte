<!-- @component Switches between light and dark. Until it is used, the system decides. -->
<script lang="ts">
  import { MediaQuery } from 'svelte/reactivity';

  const STORAGE_KEY = 'featherbench-theme';
  const systemIsDark = new MediaQuery('prefers-color-scheme: dark');

  let chosen = $state(localStorage.getItem(STORAGE_KEY));
  const theme = $derived(chosen ?? (systemIsDark.current ? 'dark' : 'light'));
  const other = $derived(theme === 'dark' ? 'light' : 'dark');

  $effect.pre(() => {
    document.documentElement.dataset.theme = theme;
  });

  function toggle() {
    localStorage.setItem(STORAGE_KEY, other);
    chosen = other;
  }
</script>

<button type="button" class="quiet" aria-label="Switch to the {other} theme" onclick={toggle}>
  <svg viewBox="0 0 16 16" width="14" height="14" aria-hidden="true">
    <circle cx="8" cy="8" r="6.5" fill="none" stroke="currentColor" stroke-width="1.5" />
    <path d="M8 1.5a6.5 6.5 0 0 1 0 13z" fill="currentColor" />
  </svg>
</button>
