// Light or dark is one choice for the manual and the dashboard.
const DASHBOARDS_KEY = 'featherbench-theme';
const { dataset } = document.body;

dataset.theme = localStorage.getItem(DASHBOARDS_KEY) ?? 'auto';
localStorage.setItem('theme', dataset.theme);
new MutationObserver(() => {
  if (dataset.theme === 'auto') localStorage.removeItem(DASHBOARDS_KEY);
  else localStorage.setItem(DASHBOARDS_KEY, dataset.theme);
}).observe(document.body, { attributeFilter: ['data-theme'] });

// Opened from the disk, the manual has no dashboard above it.
document.body.classList.toggle('alone', location.protocol === 'file:');
