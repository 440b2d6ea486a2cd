<!-- @component Bytes in hex. A long value shows only the part around its first marked byte. -->
<script lang="ts">
  import { toUpperHex } from '../../ciphers/bytes';

  let { bytes, marked = [] }: { bytes: Uint8Array; marked?: number[] } = $props();

  const SHOWN = 128;

  const start = $derived(Math.max(0, Math.min((marked[0] ?? 0) - SHOWN / 2, bytes.length - SHOWN)));
  const pairs = $derived(toUpperHex(bytes.subarray(start, start + SHOWN)).match(/../g) ?? []);
</script>

<code>
  {#if start}<span>…</span>{/if}
  {#each pairs as pair, i (i)}
    {#if marked.includes(start + i)}<mark>{pair}</mark>{:else}<span>{pair}</span>{/if}
  {:else}
    <span class="muted">empty</span>
  {/each}
  {#if start + SHOWN < bytes.length}<span>…</span>{/if}
</code>

<style>
  span,
  mark {
    display: inline-block;
    margin-right: 0.8ch;
  }
  mark {
    background: var(--bad-wash);
    color: var(--bad);
    text-decoration: underline 2px;
    text-underline-offset: 3px;
  }
</style>
