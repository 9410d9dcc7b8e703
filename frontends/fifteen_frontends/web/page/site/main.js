/** @file The page of an exported site: it plays at once, while Python starts in a worker. */
/** @import { Site } from "./types.js" */
import { connectTo, greeting, kept, receive, remember, serverTime } from "../connection.js";
import "../main.js";
import { byId } from "../dom.js";
import { predict } from "../prediction.js";
import { keep, recall } from "../storage.js";
import { redraw, store } from "../store.js";
import { unsentInSight } from "../unsent.js";
import { HOME, download, downloadSite } from "./download.js";
import { asJpeg, asPixels, decode } from "./images.js";
import { showProgress, warn } from "./status.js";

/** @type {Site} */
const site = JSON.parse(byId("site").textContent ?? "");
const [LEFT, OPENING] = [`fifteen left ${HOME}`, `fifteen opening ${HOME}`];
const trusted = /** @type {any} */ (window).trustedTypes?.createPolicy("fifteen", {
  createScriptURL: String,
});
const script = (/** @type {string} */ path) => trusted?.createScriptURL(path) ?? path;

/**
 * What this tab showed before a reload. `save` is that of an opening, until Python has it, and
 * `draft` the work on a screen.
 */
let left = {
  version: "",
  view: null,
  unsent: [],
  save: "",
  draft: "",
  ...recall("sessionStorage", LEFT),
};
/** Another export's draft may have another shape. */
let draft = left.version === site.game ? left.draft : "";
/** @type {Worker} */
let worker;
let hasReader = false;

/** The game that was left, or else a new one. A link brings its own. */
function showBoard() {
  const { view } = left;
  if (!view || (view.clock.is_final && !view.route)) return open();
  // Another export's view may have another shape, and a photo has gone with its worker.
  if (left.version !== site.game || view.photo) return;
  [store.view, left.unsent] = [{ ...view, download: null }, []];
  if (view.scene?.picture?.startsWith("blob:")) view.scene.picture = null;
  const { isSure, solved } = predict(view);
  if (!isSure && !solved) store.pending = [];
}

function open() {
  kept.game = "";
  [left, store.pending] = [{ unsent: [], save: "" }, []];
  if (location.hash.includes("=")) return;
  const own = recall("localStorage", OPENING);
  const { view, deals } = own?.version === site.game ? own : site.opening;
  keep("localStorage", OPENING, null);
  const { tiles, save } = deals[Math.floor(Math.random() * deals.length)];
  const digits = [...crypto.getRandomValues(new Uint8Array(32))].map((n) => (n % 16).toString(16));
  [kept.game, left.save] = [digits.join(""), save];
  store.view = { ...view, game: kept.game, scene: { ...view.scene, tiles } };
}

function keepGame() {
  if (!store.view) return;
  const unsent = unsentInSight(kept.tab, serverTime());
  keep("sessionStorage", LEFT, {
    version: site.game,
    view: store.view,
    unsent,
    save: left.save,
    draft,
  });
}

async function start() {
  showProgress("Starting", null);
  registerServiceWorker().catch(console.warn);
  await downloadSite(site, (share, text) => showProgress(`Downloading ${text}`, share));
  showProgress("Starting", null);
  worker = new Worker(script(`${site.game}site/game-worker.js`), { type: "module" });
  worker.onmessage = ({ data }) => take(data);
  worker.onerror = (error) => fail(error.message);
  worker.postMessage({ site });
}

/** Without HTTPS or storage there is none, and the site then works only online. */
async function registerServiceWorker() {
  await navigator.serviceWorker.register(script("service-worker.js"));
}

/** @param {any} message */
function take({ isReady, tab, news, draft: newDraft, opening, warning, failure }) {
  if (isReady) {
    const time = serverTime();
    for (const part of left.unsent) part.elapsed += (Date.now() - part.noted_at) / 1000;
    const said = { ...greeting(left.unsent, time), save: left.save, draft, time };
    worker.postMessage({ greeting: JSON.stringify(said) });
  }
  if (tab) receive({ greeting: { ...site.limits, tab } });
  if (news) {
    if (store.status !== "online") showProgress("");
    [left.save, draft] = ["", newDraft];
    receive(JSON.parse(news));
  }
  if (opening) keep("localStorage", OPENING, { ...JSON.parse(opening), version: site.game });
  if (warning !== undefined) warn(warning);
  if (failure) fail(failure);
}

/** @param {unknown} reason */
function fail(reason) {
  showProgress("");
  remember();
  receive({ refusal: `Fifteen cannot run (${reason}). Reload the page to try again.` });
}

/**
 * @param {string} purpose
 * @param {File} file
 */
async function upload(purpose, file) {
  if (store.status !== "online") return "Fifteen is still loading. Try again in a moment.";
  try {
    const canvas = await decode(file, site.limits.megapixels);
    if (purpose === "picture") {
      worker.postMessage({ picture: new Uint8Array(await (await asJpeg(canvas)).arrayBuffer()) });
    } else {
      if (!hasReader) await downloadReader();
      worker.postMessage({ pixels: asPixels(canvas), isGiven: true });
    }
    return "";
  } catch (error) {
    return /** @type {Error} */ (error).message;
  }
}

async function downloadReader() {
  showProgress("Loading the reader of images", null);
  try {
    await download(site, site.numpy);
    hasReader = true;
  } catch {
    throw new Error("Reading an image needs the network once, to download the reader.");
  } finally {
    showProgress("");
  }
}

connectTo({
  send: (command) => worker.postMessage({ command }),
  upload,
  keep: keepGame,
  absence: "Fifteen is still loading. Until it is ready, tiles can only be moved.",
});
showBoard();
redraw();
start().catch((error) => fail(error.message));

// An installed app must not find its records cleared away, or its reader missing offline.
if (matchMedia("(display-mode: standalone)").matches) {
  navigator.storage?.persist?.();
  download(site, site.numpy).catch(() => {});
}
