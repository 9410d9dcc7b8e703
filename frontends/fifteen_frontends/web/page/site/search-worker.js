/** @file Runs one search at a time for `game-worker.js`, which ends this worker to cancel one. */
/** @import { Site } from "./types.js" */
import { free } from "./memory.js";
import { describe, installNumpy, startPython } from "./python-worker.js";

/** Python's memory never shrinks. A worker with a past that would outgrow this makes way for another. */
const MOST_MEMORY = 165e6;
/** What NumPy takes outside that memory, as files and code, and what it takes inside with an image. */
const [NUMPY_OUTSIDE, NUMPY_INSIDE] = [35e6, 50e6];
const PAGE = 1 << 16;
const CHUNK = 1 << 20;
const reader = new /** @type {any} */ (self).FileReaderSync();

/** @type {Site} */
let site;
/** @type {Promise<any>} */
let ready;
/** @type {Map<string, Blob>} */
let photos;
let [hasPast, hasNumpy, lacksNumpy] = [false, false, false];

onmessage = async ({ data }) => {
  try {
    if (data.site) await (ready = start(data));
    else await answer(await ready, data);
  } catch (error) {
    postMessage({ failure: describe(error) });
  }
};

/** @param {{site: Site, blobs: Map<string, Blob>, lock: string}} letter */
async function start({ blobs, lock, ...letter }) {
  ({ site } = letter);
  await outlive(lock);
  const keep = (/** @type {string} */ name, /** @type {Blob} */ blob) => {
    blobs.set(name, blob);
    postMessage({ name, blob });
  };
  const find = (/** @type {string} */ name) => blobs.get(name) ?? photos.get(name);
  const pyodide = await startPython(site, blobs, keep);
  pyodide.registerJsModule("fifteen_blobs", blobModule(find, keep));
  const { memory } = pyodide._module;
  memory.grow = (/** @type {number} */ pages) => {
    if (!claim(pyodide, pages * PAGE)) throw new RangeError("this worker is spent");
    return WebAssembly.Memory.prototype.grow.call(memory, pages);
  };
  // Only images and some searches among equal tiles need NumPy. Python asks this finder last.
  pyodide.pyimport("sys").meta_path.append({
    find_spec(/** @type {string} */ name) {
      if (name === "numpy") lacksNumpy = true;
    },
  });
  pyodide.runPython("from fifteen_kit import answer_call");
  postMessage({ isReady: true });
  return pyodide;
}

/**
 * Waits until the worker before this one has gone, and its memory with it. Chromium lets a busy
 * worker run on for two seconds after it is ended.
 * @param {string} lock Each worker of a tab holds this for life.
 */
function outlive(lock) {
  return new Promise((resolve) => {
    if (!navigator.locks) resolve(null);
    navigator.locks?.request(lock, () => new Promise(() => resolve(null))).catch(resolve);
  });
}

/**
 * Whether there is room for so many more bytes. If not, the call goes to a new worker.
 * @param {any} pyodide
 * @param {number} bytes
 */
function claim(pyodide, bytes) {
  const taken = pyodide._module.memory.buffer.byteLength + (hasNumpy ? NUMPY_OUTSIDE : 0);
  const isSpent = hasPast && taken + bytes > MOST_MEMORY;
  if (isSpent) postMessage({ isSpent });
  return !isSpent;
}

/**
 * @param {any} pyodide
 * @param {{call: Uint8Array, photos: Map<string, Blob>}} letter
 */
async function answer(pyodide, letter) {
  ({ photos } = letter);
  const pickled = pyodide.toPy(letter.call);
  const post = (/** @type {any} */ message) =>
    lacksNumpy || postMessage({ message: message.toJs() });
  pyodide.globals.get("answer_call")(pickled, post);
  if (lacksNumpy) {
    if (!claim(pyodide, NUMPY_OUTSIDE + NUMPY_INSIDE)) return;
    await installNumpy(pyodide, site);
    [hasNumpy, lacksNumpy] = [true, false];
    pyodide.globals.get("answer_call")(pickled, post);
  }
  pickled.destroy();
  hasPast = true;
  postMessage({ isFinished: true });
}

/**
 * What `runtime/webassembly.py` keeps tables in, and `site/bitmaps.py` images. A blob takes no
 * memory until it is read.
 * @param {(name: string) => Blob | undefined} find
 * @param {(name: string, blob: Blob) => void} keep
 */
function blobModule(find, keep) {
  return {
    size: (/** @type {string} */ name) => find(name)?.size ?? 0,
    /** The table's checksum shows if this has failed. */
    read(/** @type {string} */ name, /** @type {any} */ buffer) {
      const [blob, view] = [find(name), buffer.getBuffer("u8")];
      try {
        for (let at = 0; blob && at < blob.size; at += CHUNK) {
          const chunk = reader.readAsArrayBuffer(blob.slice(at, at + CHUNK));
          view.data.set(new Uint8Array(chunk), at);
          free(chunk);
        }
      } catch (error) {
        console.warn(error);
      }
      view.release();
    },
    write: (/** @type {string} */ name, /** @type {any} */ buffer) => keep(name, asBlob(buffer)),
    /** @type {(name: string, buffer: any, width: number, height: number) => void} */
    write_image: (name, buffer, width, height) =>
      postMessage({ pixels: { name, rgba: asBlob(buffer), width, height } }),
  };
}

/** @param {any} buffer Of Python's. */
function asBlob(buffer) {
  const view = buffer.getBuffer("u8");
  const blob = new Blob([view.data]);
  view.release();
  return blob;
}
