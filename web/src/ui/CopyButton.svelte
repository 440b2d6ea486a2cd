<!-- @component Copies text to the clipboard and says whether that worked. -->
<script lang="ts">
  let { label, text }: { label: string; text: () => string } = $props();

  let outcome = $state('');

  async function copy() {
    try {
      await navigator.clipboard.writeText(text());
      outcome = 'Copied';
    } catch {
      outcome = 'The browser refused';
    }
    setTimeout(() => (outcome = ''), 2000);
  }
</script>

<button type="button" class="quiet" aria-live="polite" onclick={copy}>{outcome || label}</button>
