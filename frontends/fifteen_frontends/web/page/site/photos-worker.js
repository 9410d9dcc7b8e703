/** @file The images that the game's worker knows only by name. See `site/bitmaps.py` and `pictures.py`. */
import { asJpeg } from "./images.js";
import { free } from "./memory.js";

export class Photos {
  /** @type {Map<string, Blob>} The pixels of each, for the search worker. */
  #rgba = new Map();
  /** @type {Map<string, Blob>} For the page. */
  #jpegs = new Map();
  /** @type {Record<string, string>} The address that was last given for a photo and a picture. */
  #addresses = {};

  /** @param {import("./images.js").Pixels} pixels */
  async add({ name, rgba, width, height }) {
    const canvas = new OffscreenCanvas(width, height);
    const image = new ImageData(new Uint8ClampedArray(await rgba.arrayBuffer()), width);
    canvas.getContext("2d")?.putImageData(image, 0, 0);
    free(image.data.buffer);
    this.#jpegs.set(name, await asJpeg(canvas));
    this.#rgba.set(name, rgba);
  }

  /**
   * Forgets all but these, and gives their pixels.
   * @param {string[]} names
   */
  keepOnly(names) {
    for (const blobs of [this.#rgba, this.#jpegs])
      for (const name of blobs.keys()) if (!names.includes(name)) blobs.delete(name);
    return this.#rgba;
  }

  /** @param {string} name */
  of_site_file(name) {
    return import.meta.resolve(`../${name}`);
  }

  /** @param {any} content */
  of_picture(content) {
    return this.#address("picture", new Blob([content.toJs()], { type: "image/jpeg" }));
  }

  /** @param {string} name */
  of_photo(name) {
    return this.#address("photo", this.#jpegs.get(name) ?? new Blob());
  }

  /**
   * @param {string} kind
   * @param {Blob} blob
   */
  #address(kind, blob) {
    URL.revokeObjectURL(this.#addresses[kind] ?? "");
    return (this.#addresses[kind] = URL.createObjectURL(blob));
  }
}
