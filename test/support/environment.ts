// Tests talk to loopback only, and must not pick up the developer's own proxy or settings.
for (const name of Object.keys(process.env)) {
  if (/^(TOPOSCOUT_|(HTTPS?|ALL|NO)_PROXY$)/i.test(name)) delete process.env[name];
}
