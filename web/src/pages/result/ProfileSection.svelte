<!-- @component A result's profile, or the offer to make it. -->
<script lang="ts">
  import { api } from '../../api/api';
  import Loaded from '../../api/Loaded.svelte';
  import { resource } from '../../api/resource.svelte';
  import type { ResultInFull } from '../../api/types';
  import JobButton from '../../jobs/JobButton.svelte';
  import Empty from '../../ui/Empty.svelte';
  import Section from '../../ui/Section.svelte';
  import ProfileView from './ProfileView.svelte';

  let { result, colour }: { result: ResultInFull; colour: string } = $props();

  // A profile is large and never changes, so it is fetched once.
  let fetched: ReturnType<typeof api.profile> | undefined;
  const loaded = resource(async () => {
    if (!result.has_profile) return undefined;
    return (fetched ??= api.profile(result.id)).catch((error) => {
      fetched = undefined;
      throw error;
    });
  });
</script>

{#if result.has_profile}
  <Loaded from={loaded} what="the profile">
    {#snippet children(profile)}{#if profile}<ProfileView
          {profile}
          {result}
          {colour}
        />{/if}{/snippet}
  </Loaded>
{:else}
  <Section title="Where the cycles go">
    <Empty title="No profile yet">
      <p>
        A profile traces this call and gives its cycles by function, source line and instruction.
      </p>
      <p class="offer">
        <JobButton label="Make the profile" start={() => api.makeProfile(result.id)} />
      </p>
    </Empty>
  </Section>
{/if}

<style>
  .offer {
    margin-top: 0.5rem;
  }
</style>
