/**
 * @file Keeps `site/store.py` in step with IndexedDB, and so with the other tabs.
 *
 * A tab tells the others which entries it has written, and they read those again. It holds a Web
 * Lock for its open game, which the browser frees however the tab ends.
 */
import { Indexed } from "./indexed-worker.js";
import { plain } from "./memory.js";

const [NAME, LOCK] = ["fifteen", "fifteen "];

export class StoredGames {
  /** Why nothing is being stored, if that is so. */
  problem = "";
  #database = new Indexed(NAME);
  /** @type {BroadcastChannel | undefined} */
  #channel;
  /** @type {Set<string> | undefined} What other tabs have changed. At first, anything may have. */
  #stale;
  /** @type {Map<string, Uint8Array | undefined>} */
  #unwritten = new Map();
  /** @type {Map<string, () => void>} What releases each of our locks. */
  #locks = new Map();
  #store;
  #makeRoom;

  /**
   * @param {any} store
   * @param {() => Promise<void>} makeRoom
   */
  constructor(store, makeRoom) {
    this.#store = store;
    this.#makeRoom = makeRoom;
    try {
      this.#channel = new BroadcastChannel(NAME);
      this.#channel.onmessage = ({ data }) => data.forEach((key = "") => this.#stale?.add(key));
    } catch {
      // Firefox refuses this along with storage, and then there is nothing to tell other tabs.
    }
  }

  /** Call this before each of the session's turns. */
  async read() {
    // A lock is released after the write, so a game that is seen to be free is up to date.
    const { held = [] } = (await navigator.locks?.query().catch(() => null)) ?? {};
    const names = held.flatMap(({ name = "" }) => name.split(LOCK).slice(1));
    this.#store.learn_locks(...names.filter((name) => !this.#locks.has(name)));
    const keys = this.#stale && [...this.#stale].filter((key) => !this.#unwritten.has(key));
    this.#stale = new Set();
    if (keys?.length === 0) return;
    const entries = await this.#database.read(keys).catch((error) => this.#note(error));
    entries?.forEach((value, key) => this.#store.learn(key, value));
  }

  /** Call this after each turn. What cannot be written is tried again with the next change. */
  async write() {
    const changes = plain(this.#store.take_changes());
    for (const [key, value] of changes) this.#unwritten.set(key, value);
    if (changes.length) await this.#flush().catch((error) => this.#note(error));
    this.#hold(plain(this.#store.own_locks()));
  }

  async #flush() {
    // The second try has a new connection.
    await this.#database.write(this.#unwritten).catch(async (error) => {
      if (isFull(error)) await this.#makeRoom().catch(() => {});
      await this.#database.write(this.#unwritten);
    });
    this.#channel?.postMessage([...this.#unwritten.keys()]);
    this.#unwritten.clear();
    this.problem = "";
  }

  /** @param {string[]} wanted */
  #hold(wanted) {
    for (const [name, release] of this.#locks)
      if (!wanted.includes(name) && this.#locks.delete(name)) release();
    for (const name of wanted.filter((name) => !this.#locks.has(name))) {
      const released = new Promise((release) => this.#locks.set(name, () => release(null)));
      navigator.locks?.request(LOCK + name, () => released).catch(() => {});
    }
  }

  /** @param {Error | null} error */
  #note(error) {
    this.problem = isFull(error) ? "has no room left for this site" : "refuses to store anything";
    return undefined;
  }
}

/** @param {Error | null} error */
function isFull(error) {
  return error?.name === "QuotaExceededError";
}
