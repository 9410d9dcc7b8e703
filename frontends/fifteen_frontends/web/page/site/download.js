/**
 * @file Downloads the site into a cache, from which `service-worker.js` serves it offline.
 *
 * Each export has its own cache. It gets its `index.html` last, and only then counts as whole.
 */
/** @import { Site } from "./types.js" */

export const HOME = new URL("../..", import.meta.url).href;

/**
 * @param {Site} site
 * @param {(share: number, text: string) => void} onProgress Not called if all is there already.
 */
export async function downloadSite(site, onProgress) {
  const cache = await cacheOf(site);
  // The lock tells a newer export's page that this cache is still in use.
  if (cache)
    navigator.locks.request(HOME + site.game, { mode: "shared" }, () => new Promise(() => {}));
  if (!(await cache?.match(HOME))) {
    const total = Object.values(site.sizes).reduce((sum, size) => sum + size);
    let done = 0;
    const count = (/** @type {number} */ bytes) => {
      done += bytes;
      onProgress(done / total, `${(done / 1e6).toFixed(0)} of ${(total / 1e6).toFixed(0)} MB`);
    };
    count(0);
    const paths = Object.keys(site.sizes);
    const large = paths.filter((path) => path.startsWith(site.python));
    // The large files come in turn, or they would hold every connection, even through a reload.
    const inTurn = async () => {
      for (const path of large) await download(site, path, count);
    };
    const small = paths.filter((path) => !large.includes(path));
    await Promise.all([inTurn(), ...small.map((path) => download(site, path, count))]);
    await complete(site).catch(() => {});
  }
  if (await cache?.match(HOME)) await dropOthers(site);
}

/**
 * Without a cache, or room in it, this still fills the browser's own.
 * @param {Site} site
 * @param {string} path
 * @param {(bytes: number) => void} [count]
 */
export async function download(site, path, count) {
  const cache = await cacheOf(site);
  const response = (cache && (await caches.match(HOME + path))) ?? (await fetch(HOME + path));
  if (!response.ok) throw new Error(`${path} gave status ${response.status}`);
  const content = await (count ? counted(response, count) : response).blob();
  // A host may answer for a missing file with a page of its own.
  if (content.type.includes("html") && !path.endsWith(".html")) throw new Error(`${path} is gone`);
  await cache?.put(HOME + path, new Response(content)).catch(() => {});
  return content;
}

/**
 * @param {Response} response
 * @param {(bytes: number) => void} count
 */
function counted({ body, headers }, count) {
  const counter = new TransformStream({
    transform(chunk, stream) {
      count(chunk.length);
      stream.enqueue(chunk);
    },
  });
  return new Response(body?.pipeThrough(counter), { headers });
}

/**
 * There is none on a page without HTTPS, or where the browser refuses storage.
 * @param {Site} site
 */
async function cacheOf(site) {
  try {
    return await caches.open(HOME + site.game);
  } catch {
    return undefined;
  }
}

/** @param {Site} site */
async function complete(site) {
  const cache = await caches.open(HOME + site.game);
  const kept = new Set((await cache.keys()).map(({ url }) => url));
  if (!Object.keys(site.sizes).every((path) => kept.has(HOME + path))) return;
  if (await caches.match(HOME + site.numpy)) await download(site, site.numpy);
  await cache.put(HOME, new Response(await download(site, `${site.game}index.html`)));
}

/** @param {Site} site */
async function dropOthers(site) {
  const { held = [] } = await navigator.locks.query();
  for (const name of await caches.keys()) {
    const isUnused = name !== HOME + site.game && !held.some((lock) => lock.name === name);
    if (name.startsWith(`${HOME}game-`) && isUnused) await caches.delete(name);
  }
}
