/** @file Starts Python, as both workers do. */
/** @import { Site } from "./types.js" */
import { HOME, download } from "./download.js";
import { free } from "./memory.js";

// Pyodide fetches its files itself, perhaps before the service worker is there to answer from the
// cache. Browsers also refuse a module from a host that does not know the media type of .wasm.
const fetchFromHost = fetch;
self.fetch = async (address) => {
  const kept = await self.caches?.match(address).catch(() => {});
  const response = kept ?? (await fetchFromHost(address));
  if (!String(address).endsWith(".wasm")) return response;
  return new Response(response.body, { headers: { "Content-Type": "application/wasm" } });
};

/**
 * Most of a first start goes to compiling Python's own library. A snapshot of the memory as it
 * then stands spares each later start that work.
 * @param {Site} site
 * @param {Map<string, Blob>} blobs The snapshot is among them, by the address of its Python.
 * @param {(name: string, blob: Blob) => void} keep
 * @returns {Promise<any>} Pyodide.
 */
export async function startPython(site, blobs, keep) {
  const python = HOME + site.python;
  const [{ loadPyodide }, { default: createPyodideModule }, ...contents] = await Promise.all([
    import(`${python}pyodide.js`),
    import(`${python}pyodide.asm.js`),
    ...site.archives.map(async (path) => (await fetch(HOME + path)).arrayBuffer()),
  ]);
  let snapshot = await blobs.get(python)?.arrayBuffer().catch(console.warn);
  const pyodide = await loadPyodide({
    indexURL: python,
    createPyodideModule,
    env: { FIFTEEN_CACHE_DIR: "/tmp" },
    _makeSnapshot: !snapshot,
    _loadSnapshot: snapshot,
  });
  if (!snapshot) keep(python, new Blob([(snapshot = pyodide.makeMemorySnapshot().buffer)]));
  if (snapshot) free(snapshot);
  pyodide.runPython("import random; random.seed()");
  for (const content of contents) install(pyodide, content);
  return pyodide;
}

/**
 * @param {any} pyodide
 * @param {Site} site
 */
export async function installNumpy(pyodide, site) {
  const wheel = await download(site, site.numpy).catch(() => {
    throw new Error("this needs the network once, to download NumPy");
  });
  install(pyodide, await wheel.arrayBuffer());
  pyodide.runPython("import importlib; importlib.invalidate_caches()");
}

/**
 * @param {any} pyodide
 * @param {ArrayBuffer} archive
 */
function install(pyodide, archive) {
  pyodide.unpackArchive(archive, "zip", { extractDir: pyodide._api.sitePackages });
  free(archive);
}

/**
 * Python's own errors end with what went wrong.
 * @param {any} error
 */
export function describe(error) {
  console.error(error);
  return String(error?.message ?? error)
    .trim()
    .split("\n")
    .at(-1);
}
