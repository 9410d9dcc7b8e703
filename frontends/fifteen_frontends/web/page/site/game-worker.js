/** @file Runs the session and its screens, in turns. It never searches, so it never keeps a move waiting. */
/** @import { Site } from "./types.js" */
import { HOME } from "./download.js";
import { Indexed } from "./indexed-worker.js";
import { plain } from "./memory.js";
import { Photos } from "./photos-worker.js";
import { describe, startPython } from "./python-worker.js";
import { Searcher } from "./searcher-worker.js";
import { StoredGames } from "./store-worker.js";

const photos = new Photos();
/** @type {any[]} From the page. */
const inbox = [];
let wake = () => {};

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

/** The player's games matter more than these. */
function dropStoredBlobs() {
  return storedBlobs.write(new Map([...blobs.keys()].map((name) => [name, undefined])));
}

/** @param {Site} site */
async function run(site) {
  await readBlobs(site);
  const pyodide = await startPython(site, blobs, keepBlob);
  const photosInUse = () => photos.keepOnly(plain(game.photos_in_use()));
  const searcher = new Searcher({ site, blobs, keepBlob, photosInUse, onLetter: () => wake() });
  const now = () => (performance.timeOrigin + performance.now()) / 1000;
  const { GameWorker } = pyodide.pyimport("fifteen_frontends.web.site.worker");
  const game = GameWorker(searcher, photos, now, JSON.stringify(site.host));
  onmessage = ({ data }) => {
    inbox.push(data);
    wake();
  };
  const database = new StoredGames(game.store, dropStoredBlobs);
  await database.read();
  postMessage({ isReady: true });
  await new Promise((resolve) => (wake = () => resolve(null)));
  searcher.start();
  for (let problem = ""; ;) {
    await database.read();
    for (let letter; (letter = searcher.letters.shift() ?? inbox.shift());)
      await take(game, letter);
    const [news, opening] = [game.news(), game.next_opening()];
    // The page keeps each move until a view shows it, which therefore waits for the write.
    await database.write();
    if (news || opening) postMessage({ news, opening, draft: game.draft() });
    if (problem !== database.problem)
      postMessage({ warning: warning((problem = database.problem)) });
    if (!inbox.length && !searcher.letters.length) await rest(game.poll_seconds);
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
