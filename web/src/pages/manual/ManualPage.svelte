<!-- @component Sends the manual's addresses of earlier releases on to today's pages. -->
<script lang="ts">
  import Loading from '../../ui/Loading.svelte';
  import { manual } from '../../url/manual';
  import { route } from '../../url/route.svelte';
  import chapters from './earlier-chapters.json';

  location.replace(manual(new Map(Object.entries(chapters)).get(route.subject)));
</script>

<Loading what="the manual" />
