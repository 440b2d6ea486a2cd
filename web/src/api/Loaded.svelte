<!-- @component Shows a resource once it is there, and until then why it is not. -->
<script lang="ts" generics="T">
  import type { Snippet } from 'svelte';
  import Loading from '../ui/Loading.svelte';
  import Notice from '../ui/Notice.svelte';
  import { live } from './live.svelte';
  import type { Resource } from './resource.svelte';

  interface Props {
    from: Resource<T>;
    what: string;
    children: Snippet<[T]>;
  }
  let { from, what, children }: Props = $props();
</script>

{#if from.value !== undefined}
  {@render children(from.value)}
{:else if from.error}
  <Notice tone="bad">
    Could not load {what}. {from.error}
    <button class="quiet" onclick={() => live.refresh()}>Try again</button>
  </Notice>
{:else}
  <Loading {what} />
{/if}
