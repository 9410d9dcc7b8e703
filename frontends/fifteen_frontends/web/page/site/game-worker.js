/** @file Runs the session and its screens, in turns. It never searches, so it never keeps a move waiting. */
/** @import { Site } from "./types.js" */
import { HOME } from "./download.js";
import { Indexed } from "./indexed-worker.js";
import { plain } from "./memory.js";
import { Photos } from "./photos-worker.js";
import { describe, startPython } from "./python-worker.js";
import { StoredGames } from "./store-worker.js";

const photos = new Photos();
/** @type {any[]} From the page, and from the searches. */
const inbox = [];
let wake = () => {};

/** @param {any} message */
function deliver(message) {
  inbox.push(message);
  wake();
}

/** @type {Map<string, Blob>} The tables, and Python's snapshot. Any of them can be made again. */
let blobs = new Map();
const storedBlobs = new Indexed("fifteen cache");

/** @param {Site} site */
async function readBlobs({ python }) {
  blobs = await storedBlobs.read().catch(() => blobs);
  for (const name of blobs.keys())
    if (name.startsWith(`${HOME}python-`) && name !== HOME + python) keepBlob(name);
}

/**
 * @param {string} name
 * @param {Blob} [blob] Without one, it is deleted.
 */
function keepBlob(name, blob) {
  if (blob) blobs.set(name, blob);
  storedBlobs.write(new Map([[name, blob]])).catch(() => {});
}

/** The remote of `RemoteRunner`. */
class Searcher {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Uint8Array[]} The calls that the worker has not finished with. */
  #calls = [];
  #lock = `search ${Math.random()}`;
  #site;
  #photosInUse;

  /**
   * @param {Site} site
   * @param {() => Map<string, Blob>} photosInUse
   */
  constructor(site, photosInUse) {
    this.#site = site;
    this.#photosInUse = photosInUse;
  }

  /** @param {any} pickled */
  post(pickled) {
    if (!this.#worker) this.restart();
    this.#calls.push(pickled.toJs());
    this.#worker?.postMessage({ call: this.#calls.at(-1), photos: this.#photosInUse() });
  }

  /** @param {Uint8Array[]} calls For the new worker. */
  restart(calls = []) {
    this.#stop();
    const worker = new Worker(new URL("search-worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => this.#take(data);
    worker.onerror = (error) => this.#take({ failure: error.message ?? "it did not start" });
    worker.postMessage({ site: this.#site, blobs, lock: this.#lock });
    for (const call of calls) worker.postMessage({ call, photos: this.#photosInUse() });
    [this.#worker, this.#calls] = [worker, calls];
  }

  /** @param {any} letter */
  #take({ message, isFinished, isSpent, name, blob, pixels, failure }) {
    if (blob) keepBlob(name, blob);
    if (isFinished) this.#calls.shift();
    if (isSpent) this.restart(this.#calls);
    if (failure) this.#stop();
    if (message || pixels || failure) deliver({ message, pixels, lost: failure });
  }

  #stop() {
    if (this.#worker) this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker?.terminate();
    this.#worker = undefined;
  }
}

/** @param {Site} site */
async function run(site) {
  await readBlobs(site);
  const pyodide = await startPython(site, blobs, keepBlob);
  const searcher = new Searcher(site, () => photos.keepOnly(plain(game.photos_in_use())));
  const now = () => (performance.timeOrigin + performance.now()) / 1000;
  const { GameWorker } = pyodide.pyimport("fifteen_frontends.web.site.worker");
  const game = GameWorker(searcher, photos, now, JSON.stringify(site.host));
  onmessage = ({ data }) => deliver(data);
  const database = new StoredGames(game.store);
  await database.read();
  postMessage({ isReady: true });
  await new Promise((resolve) => (wake = () => resolve(null)));
  searcher.restart();
  for (let problem = ""; ;) {
    await database.read();
    while (inbox.length) await take(game, inbox.shift());
    const [news, opening] = [game.news(), game.next_opening()];
    // The page keeps each move until a view shows it, which therefore waits for the write.
    await database.write();
    if (news || opening) postMessage({ news, opening });
    if (problem !== database.problem)
      postMessage({ warning: warning((problem = database.problem)) });
    if (!inbox.length) await rest(game.poll_seconds);
  }
}

/**
 * @param {any} game
 * @param {any} letter
 */
async function take(game, { greeting, command, message, lost, picture, pixels, isGiven }) {
  if (greeting) postMessage({ tab: game.admit(greeting) });
  if (command) game.run(command);
  if (message) game.take_message(message);
  if (lost) game.lose_search(lost);
  if (picture) game.take_picture(picture);
  if (pixels) await photos.add(pixels);
  if (isGiven) game.tab.take_photo(pixels.name, pixels.height, pixels.width);
}

/** @param {string} problem */
function warning(problem) {
  const cure = "To keep your games, save a backup under Records before you close this tab.";
  return problem && `This browser ${problem}. ${cure}`;
}

/** @param {number} seconds Or until a message comes. */
function rest(seconds) {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, 1000 * seconds);
    wake = () => resolve(clearTimeout(timer));
  });
}

onmessage = ({ data }) =>
  run(data.site).catch((error) => postMessage({ failure: describe(error) }));
