// A page with no socket asks now and then which campaign is open, and follows a switch.

const EVERY = 2000;
const { campaign } = document.documentElement.dataset;

async function look() {
  const response = await fetch("campaign");
  if (!response.ok || (await response.text()) === campaign) return;
  // Reloading the answer to a form would send the form again.
  if (location.pathname.endsWith("/join")) location.replace("./");
  else location.reload();
}

if (campaign) setInterval(() => document.hidden || look().catch(() => {}), EVERY);
