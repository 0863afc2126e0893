// Under `--follow`, the page asks for new steps, and shows the latest until the user picks another.

const POLL_INTERVAL_MS = 250;
let isLive = false;
let hasNewerRun = false;

function setLive(wanted) {
  isLive = wanted;
  byId("live").setAttribute("aria-pressed", wanted);
}

function goLive() {
  if (recording.run === null) return;
  if (playing !== null) togglePlay();
  show(lastStep());
  setLive(true);
  updateAddress();
  if (hasNewerRun) location.reload();
}

function takeNews({ run, news, trouble }) {
  // The new run may have another chart, so it needs a new page.
  hasNewerRun = news !== null && run !== recording.run;
  if (hasNewerRun) return isLive ? location.reload() : notify({}, "The program has begun a new run. Press Live to see it.");
  const text = JSON.stringify(news);
  if (news !== null && text !== takeNews.last) {
    takeNews.last = text;
    setSteps(news);
    drawTimeline();
    if (steps.length) draw(isLive ? lastStep() : current);
    if (isLive) revealActive();
  }
  notify(news ?? {}, trouble);
}

async function poll() {
  const reply = await fetch(`steps/${steps.length}`).then((it) => it.json()).catch(() => null);
  if (reply) takeNews(reply);
  else notify({}, "The page has lost cargo fsm, and goes on trying.");
  setTimeout(poll, POLL_INTERVAL_MS);
}
