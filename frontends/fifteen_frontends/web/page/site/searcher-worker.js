/** @file The remote of `RemoteRunner`: it starts, feeds and ends `search-worker.js`. */

export class Searcher {
  /** @type {any[]} What the worker has said, for the game to take in. */
  letters = [];
  /** @type {Worker | undefined} */
  #worker;
  /** Whether the worker has started, and so has been sent the calls. */
  #isReady = false;
  /** @type {Uint8Array[]} The calls that the worker has not finished with. */
  #calls = [];
  #lock = `search ${Math.random()}`;
  #game;

  /**
   * @param {object} game
   * @param {import("./types.js").Site} game.site
   * @param {Map<string, Blob>} game.blobs
   * @param {(name: string, blob: Blob) => void} game.keepBlob
   * @param {() => Map<string, Blob>} game.photosInUse
   * @param {() => void} game.onLetter
   */
  constructor(game) {
    this.#game = game;
  }

  start() {
    this.#stop();
    const { site, blobs } = this.#game;
    this.#worker = new Worker(new URL("search-worker.js", import.meta.url), { type: "module" });
    this.#worker.onmessage = ({ data }) => this.#take(data);
    this.#worker.onerror = (error) => this.#take({ failure: error.message ?? "it did not start" });
    this.#worker.postMessage({ site, blobs, lock: this.#lock });
  }

  /** @param {any} pickled */
  post(pickled) {
    const call = pickled.toJs();
    this.#calls.push(call);
    if (this.#isReady) this.#send(call);
    else if (!this.#worker) this.start();
  }

  /** A letter that is still waiting would be taken for the next call's. */
  restart() {
    [this.#calls, this.letters] = [[], []];
    if (this.#isReady) this.start();
  }

  /** @param {Uint8Array} call */
  #send(call) {
    this.#worker?.postMessage({ call, photos: this.#game.photosInUse() });
  }

  /** @param {any} letter */
  #take({ isReady, isFinished, isSpent, name, blob, message, pixels, failure }) {
    if (isReady) {
      this.#isReady = true;
      for (const call of this.#calls) this.#send(call);
    }
    if (isFinished) this.#calls.shift();
    if (isSpent) this.start();
    if (blob) this.#game.keepBlob(name, blob);
    if (failure) {
      this.#stop();
      this.#calls = [];
    }
    if (message || pixels || failure) {
      this.letters.push({ message, pixels, lost: failure });
      this.#game.onLetter();
    }
  }

  #stop() {
    if (this.#worker) this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker?.terminate();
    [this.#worker, this.#isReady] = [undefined, false];
  }
}
