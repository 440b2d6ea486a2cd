<!-- @component A failure's sentence, and under it the tool's own output with its layout kept. -->
<script lang="ts">
  let { text }: { text: string } = $props();

  const [sentence, ...output] = $derived(text.split('\n'));
</script>

{sentence}
{#if output.length}<pre>{output.join('\n')}</pre>{/if}

<style>
  pre {
    padding: 0.3rem 0 0;
    background: none;
  }
</style>
